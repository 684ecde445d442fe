find_package(Qt6 6.8 REQUIRED COMPONENTS Network Test)
find_package(rapidcheck REQUIRED)

set(ASMHEAT_SHARED_LOGS ${PROJECT_SOURCE_DIR}/../shared/logs
    CACHE PATH "The corpus of real logs. The tests named published_* skip where it is absent."
)

add_library(test_support STATIC support/logs.cpp support/registry.cpp)
target_link_libraries(test_support PUBLIC asmheat_core asmheat_resources Qt6::Test rapidcheck)
target_compile_definitions(test_support PRIVATE
    ASMHEAT_SHARED_LOGS="${ASMHEAT_SHARED_LOGS}" ASMHEAT_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
)

# Few programs keep the build short. CTest still sees each `*_test.cpp` as a test of its own.
function(add_test_program name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE test_support)
    target_precompile_headers(${name} PRIVATE <QTest> <QJsonObject> <expected> <map> <ranges> <set> <span>)
    target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O0>)
    list(FILTER ARGN INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM test)
        add_test(NAME ${test} COMMAND ${name} ${test})
        set_tests_properties(${test} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp"
        )
    endforeach()
endfunction()

add_test_program(core_tests
    core/compare/compare_properties_test.cpp
    core/compare/compare_test.cpp
    core/core_main.cpp
    core/read/decode_test.cpp
    core/profile/explaining_test.cpp
    core/code/flow_test.cpp
    core/code/idioms_test.cpp
    core/read/input_test.cpp
    core/code/isa_test.cpp
    core/notes/notes_test.cpp
    core/compare/published_comparisons_test.cpp
    core/read/published_logs_test.cpp
    core/read/report_parser_test.cpp
    core/output/export_text_test.cpp
    core/rows/rows_test.cpp
    core/read/run_parser_test.cpp
    core/read/wrappers_test.cpp
)
target_link_libraries(core_tests PRIVATE KF6::Archive)
# RapidCheck's templates use std::aligned_storage, which Clang reports where they are instantiated.
target_compile_options(core_tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
target_precompile_headers(core_tests PRIVATE <rapidcheck.h>)

add_test_program(gui_tests
    app/browser_test.cpp
    app/command_line_test.cpp
    app/session_test.cpp
    app/export_test.cpp
    app/gui_main.cpp
    app/note_editing_test.cpp
    app/program.cpp
    app/snapshot_test.cpp
    app/test_window.cpp
    app/window_test.cpp
    widgets/comparison_test.cpp
    widgets/explaining_views_test.cpp
    widgets/listing_view_test.cpp
    widgets/painting_test.cpp
    widgets/region_tree_test.cpp
)
target_link_libraries(gui_tests PRIVATE asmheat_app Qt6::Network)
# Debian's launcher needs files in /etc, which the toolchain's root does not bring along.
find_program(ASMHEAT_CHROMIUM chromium HINTS /usr/lib/chromium)
target_compile_definitions(gui_tests PRIVATE
    ASMHEAT_PROGRAM="$<TARGET_FILE:asmheat>" ASMHEAT_CHROMIUM="${ASMHEAT_CHROMIUM}"
)
add_dependencies(gui_tests asmheat)

add_subdirectory(bench)
