# Sets `asyncProfiler` to the library that asmheat records with: absolute, or relative to the program's folder.
set(ASMHEAT_ASYNC_PROFILER "" CACHE FILEPATH "The system's own libasyncProfiler.so, 4.6 or later. Empty fetches one.")

if(ASMHEAT_ASYNC_PROFILER)
    set(asyncProfiler ${ASMHEAT_ASYNC_PROFILER})
    return()
endif()

set(asyncProfiler ../lib/asmheat/libasyncProfiler.so)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
    message(WARNING "async-profiler is not published for this system. To record, set ASMHEAT_ASYNC_PROFILER.")
    return()
endif()

execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/get-async-profiler.sh
    OUTPUT_VARIABLE jar OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status
)
if(NOT status EQUAL 0)
    message(FATAL_ERROR "async-profiler could not be fetched. Install Maven, or set ASMHEAT_ASYNC_PROFILER.")
endif()
string(REPLACE x86_64 x64 platform linux-${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE aarch64 arm64 platform ${platform})
file(ARCHIVE_EXTRACT INPUT ${jar} DESTINATION ${PROJECT_BINARY_DIR}/async-profiler PATTERNS ${platform}/*)
set(library ${PROJECT_BINARY_DIR}/async-profiler/${platform}/libasyncProfiler.so)
file(COPY ${library} DESTINATION ${PROJECT_BINARY_DIR}/lib/asmheat)

cmake_path(GET CMAKE_INSTALL_BINDIR PARENT_PATH aboveProgram)
cmake_path(APPEND aboveProgram lib/asmheat OUTPUT_VARIABLE destination)
install(FILES ${library} DESTINATION ${destination})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/async-profiler.licence DESTINATION ${CMAKE_INSTALL_DOCDIR})
