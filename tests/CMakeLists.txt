find_package(Qt6 6.8 REQUIRED COMPONENTS Network Test)
find_package(rapidcheck REQUIRED)

set(ASMHEAT_SHARED_LOGS ${PROJECT_SOURCE_DIR}/../shared/logs
    CACHE PATH "The corpus of real logs. The tests named published_* skip where it is absent."
)

add_library(test_support STATIC support/logs.cpp support/registry.cpp support/zips.cpp)
set_target_properties(test_support PROPERTIES UNITY_BUILD ON)
target_link_libraries(test_support PUBLIC asmheat_core asmheat_resources Qt6::Test rapidcheck)
target_compile_definitions(test_support PRIVATE
    ASMHEAT_SHARED_LOGS="${ASMHEAT_SHARED_LOGS}" ASMHEAT_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
)

# A pair of logs with their source beside them, in a place where no checkout can make the source seem newer.
set(aliased data/logs/pair-gc-barrier-a.log data/logs/pair-gc-barrier-b.log data/sources/MemoryBench.java)
set(aliases g1.log parallel.log src/org/example/bench/MemoryBench.java)
foreach(file alias IN ZIP_LISTS aliased aliases)
    set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${alias})
endforeach()
qt_add_resources(test_support logs PREFIX /logs FILES ${aliased})

set(environment
    QT_QPA_PLATFORM=offscreen
    XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}/config
    LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp
    TSAN_OPTIONS=halt_on_error=1:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/races.supp
)

# Few programs keep the build short. CTest still sees each `*_test.cpp` as a test of its own.
function(add_test_program name)
    add_executable(${name})
    add_sources(${name} ${ARGN} MOC BATCH 24)
    target_link_libraries(${name} PRIVATE test_support)
    target_precompile_headers(${name} PRIVATE <QTest> <QJsonObject> <expected> <map> <ranges> <set> <span>)
    target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O0>)
    get_target_property(sources ${name} SOURCES)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM test)
        add_test(NAME ${test} COMMAND ${name} ${test})
        set_tests_properties(${test} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
    endforeach()
endfunction()

add_test_program(core_tests core/*.cpp)
target_link_libraries(core_tests PRIVATE PkgConfig::Archives)
list(JOIN ASMHEAT_CORE_FOLDERS " " folders)
target_compile_definitions(core_tests PRIVATE ASMHEAT_CORE_FOLDERS="${folders}")
# RapidCheck's templates use std::aligned_storage, which Clang reports where they are instantiated.
target_compile_options(core_tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
target_precompile_headers(core_tests PRIVATE <rapidcheck.h>)

add_test_program(gui_tests app/*.cpp widgets/*.cpp)
target_link_libraries(gui_tests PRIVATE asmheat_app Qt6::Network)
# Debian's launcher needs files in /etc, which the toolchain's root does not bring along.
find_program(ASMHEAT_CHROMIUM chromium HINTS /usr/lib/chromium)
target_compile_definitions(gui_tests PRIVATE
    ASMHEAT_PROGRAM="$<TARGET_FILE:asmheat>" ASMHEAT_CHROMIUM="${ASMHEAT_CHROMIUM}"
)
add_dependencies(gui_tests asmheat)

add_subdirectory(bench)
