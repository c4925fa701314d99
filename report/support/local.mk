report_sources += \
	report/support/decode.c report/support/decode.h \
	report/support/needs.c report/support/needs.h \
	report/support/places.c report/support/places.h \
	report/support/slurm.c report/support/slurm.h \
	report/support/spreadsheet.c report/support/spreadsheet.h
