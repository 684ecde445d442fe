add_executable(benchmarks EXCLUDE_FROM_ALL bench_main.cpp comparing.cpp measure.cpp reading.cpp)
target_link_libraries(benchmarks PRIVATE test_support asmheat_app)
target_compile_definitions(benchmarks PRIVATE ASMHEAT_PROGRAM="$<TARGET_FILE:asmheat>")
add_dependencies(benchmarks asmheat)
