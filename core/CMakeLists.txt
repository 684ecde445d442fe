# The folders in their order: each may include only those before it. tests/core/folder_order_test.cpp sees to that.
set(reading support model read)
set(analysing code profile compare findings changes notes wording rows pages output record)
set(ASMHEAT_CORE_FOLDERS ${reading} ${analysing} PARENT_SCOPE)

foreach(half IN ITEMS reading analysing)
    add_library(asmheat_${half} STATIC)
    list(TRANSFORM ${half} APPEND /*.cpp)
    add_sources(asmheat_${half} ${${half}} BATCH 27)
    target_include_directories(asmheat_${half} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(asmheat_${half} PUBLIC asmheat_resources Qt6::Core PRIVATE Boost::headers PkgConfig::Graphviz)
    target_compile_options(asmheat_${half} PRIVATE ${withoutExceptions})
endforeach()
target_link_libraries(asmheat_reading PRIVATE BZip2::BZip2 PkgConfig::Archives PkgConfig::Capstone Qt6::Concurrent)
target_precompile_headers(asmheat_analysing PRIVATE
    <QDir> <QObject> <QRegularExpression> <set> <variant> profile/profile.h support/error.h support/text.h
)
# In a unit as large as a batch, GCC would stop inlining the small functions that scan each line.
target_compile_options(asmheat_reading PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
target_compile_options(asmheat_reading PRIVATE ${optimiseFully})
target_compile_options(asmheat_analysing PRIVATE ${optimiseLightly})
target_compile_definitions(asmheat_analysing PRIVATE ASMHEAT_ASYNC_PROFILER="${asyncProfiler}")

add_library(asmheat_core INTERFACE)
target_link_libraries(asmheat_core INTERFACE asmheat_analysing asmheat_reading)
