# Two programs that exit at their first paint, so that a whole start can be timed.
add_executable(bare_window EXCLUDE_FROM_ALL programs/bare_window.cpp)
target_link_libraries(bare_window PRIVATE Qt6::Widgets)
add_executable(painted_heat EXCLUDE_FROM_ALL programs/painted_heat.cpp)
target_link_libraries(painted_heat PRIVATE asmheat_app)

add_executable(benchmarks EXCLUDE_FROM_ALL
    bench_main.cpp growing.cpp measure.cpp reading.cpp showing.cpp starting.cpp
)
set_target_properties(benchmarks PROPERTIES UNITY_BUILD ON)
target_link_libraries(benchmarks PRIVATE test_support asmheat_app)
add_dependencies(benchmarks asmheat bare_window painted_heat)
