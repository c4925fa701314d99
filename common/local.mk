# libbase is all that the gpulab command links. liblab is the harness that every lab runs in.
noinst_LIBRARIES = common/libbase.a common/liblab.a

common_libbase_a_SOURCES = \
	common/base/number.c common/base/number.h \
	common/base/program.c common/base/program.h \
	common/base/result_file.c common/base/result_file.h \
	common/base/statistics.c common/base/statistics.h \
	common/base/text.c common/base/text.h

common_liblab_a_SOURCES = \
	common/chunk.h \
	common/cuda_check.c common/cuda_check.h \
	common/gpu.c common/gpu.h \
	common/host.c common/host.h \
	common/lab.c common/lab.h \
	common/options.c common/options.h \
	common/parameters.c common/parameters.h \
	common/run.c common/run.h \
	common/sim/simulator.h \
	common/measure/instruments.h \
	common/measure/link.c common/measure/link.h \
	common/measure/sampling.c common/measure/sampling.h \
	common/measure/schedule.c common/measure/schedule.h \
	common/measure/stopwatch.c common/measure/stopwatch.h \
	common/output/conclusions.c common/output/conclusions.h \
	common/output/listing.c common/output/listing.h \
	common/output/results.c common/output/results.h \
	common/output/table.c common/output/table.h \
	common/output/timeline.c common/output/timeline.h \
	common/output/warnings.c common/output/warnings.h \
	common/verify/buffer.c common/verify/buffer.h \
	common/verify/check.c common/verify/check.h \
	common/verify/elements.c common/verify/elements.h \
	common/verify/fit.c common/verify/fit.h \
	common/verify/trial.c common/verify/trial.h \
	common/verify/workspace.c common/verify/workspace.h

EXTRA_DIST += common/measure/instruments.cu common/nodevice/cuda_runtime_api.h
