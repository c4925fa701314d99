# Benchmarks say whether each speed target holds. They are no part of make check.
benchmarks = $(or $(BENCH),targets labs report simulator course)
EXTRA_DIST += bench/common.sh bench/course.sh bench/labs.sh bench/report.sh bench/simulator.sh \
	bench/targets.awk bench/targets.sh

.PHONY: bench
bench: all $(if $(filter simulator,$(benchmarks)),sim)
	@for name in $(benchmarks); do \
	  LABS='$(LABS)' $(SHELL) $(srcdir)/bench/$$name.sh || exit; \
	done
