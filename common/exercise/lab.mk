
# Made by configure. A copy of an exercise's directory works anywhere, and tries its own files.
export EXERCISE := $(if $(wildcard problem.c),$(CURDIR),$(top)/kit/labs/$(lab)/exercise)

.PHONY: $(lab) try sanitize
$(lab) try sanitize:
	@$(MAKE) --no-print-directory -C '$(top)' $@
