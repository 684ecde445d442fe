cmake_minimum_required(VERSION 3.29)
project(asmheat VERSION 0.2.0 DESCRIPTION "A viewer for the hot assembly in JMH perfasm logs" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(BUILD_TESTING "Build the tests" ON)
option(ASMHEAT_FUZZ "Build the libFuzzer target in place of the tests" OFF)
include(GNUInstallDirs)

find_package(Qt6 6.8 REQUIRED COMPONENTS Concurrent Core Svg Widgets)
find_package(KF6SyntaxHighlighting REQUIRED)
find_package(BZip2 REQUIRED)
find_package(Boost 1.83 REQUIRED CONFIG)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc)
pkg_check_modules(Capstone REQUIRED IMPORTED_TARGET capstone>=5)
pkg_check_modules(Archives REQUIRED IMPORTED_TARGET libarchive liblzma libzstd zlib)

add_compile_definitions(
    QT_DISABLE_DEPRECATED_UP_TO=0x060800
    QT_NO_CAST_FROM_ASCII
    QT_NO_CAST_TO_ASCII
    QT_NO_CONTEXTLESS_CONNECT
    QT_NO_KEYWORDS
)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Woverloaded-virtual -Wnon-virtual-dtor
        -Wno-sign-conversion # Indices are int, as in Qt.
        -Wno-missing-field-initializers # Designated initialisers leave defaults out on purpose.
    )
endif()

# GCC would collect its garbage from 128 MB on, which costs a tenth of its time.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)

# Errors are values, so the product needs no code for unwinding. The tests' libraries do throw.
set(withoutExceptions $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-exceptions>)
# For the readers, which alone go over every byte of a large log.
set(optimiseFully $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3>)
# For the rest. It compiles in two thirds of the time.
set(optimiseLightly $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)

# Adds the sources that match the patterns to a target. They are compiled in batches, which share their templates.
# Names in anonymous namespaces must therefore be unique within a target.
function(add_sources target)
    cmake_parse_arguments(given "MOC" "BATCH" "" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${given_UNPARSED_ARGUMENTS})
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    foreach(source IN LISTS sources)
        target_sources(${target} PRIVATE ${source})
        if(given_MOC)
            add_moc(${target} ${source})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${given_BATCH})
    if(given_MOC)
        target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/moc)
    endif()
endfunction()

# AUTOMOC has moc read Qt's and the standard headers for every file, which takes forty times as long.
function(add_moc target source)
    cmake_path(GET source FILENAME name)
    string(REGEX REPLACE "(.*)\\.cpp$" "\\1.moc" name ${name})
    string(REGEX REPLACE "(.*)\\.h$" "moc_\\1.cpp" name ${name})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/moc/${name})
    add_custom_command(OUTPUT ${output} COMMAND Qt6::moc --no-notes -o ${output} ${source}
        DEPENDS ${source} DEPENDS_EXPLICIT_ONLY VERBATIM
    )
    target_sources(${target} PRIVATE ${output})
endfunction()

include(packaging/async_profiler.cmake)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

if(ASMHEAT_FUZZ)
    add_subdirectory(tests/fuzz)
elseif(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
