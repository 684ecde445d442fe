# The folders in their order: each may include only those before it. tests/core/folder_order_test.cpp sees to that.
set(analysing support model read code profile compare findings notes)
set(presenting wording rows pages output record)
set(ASMHEAT_CORE_FOLDERS ${analysing} ${presenting} PARENT_SCOPE)

foreach(half IN ITEMS analysing presenting)
    add_library(asmheat_${half} STATIC)
    list(TRANSFORM ${half} APPEND /*.cpp)
    add_sources(asmheat_${half} ${${half}})
    target_include_directories(asmheat_${half} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(asmheat_${half} PUBLIC asmheat_resources Qt6::Core PRIVATE Boost::headers PkgConfig::Graphviz)
    target_compile_definitions(asmheat_${half} PRIVATE ASMHEAT_PLUGIN_FOLDER="${pluginsFromProgram}")
    target_precompile_headers(asmheat_${half} PRIVATE
        <QStringList> <algorithm> <charconv> <cmath> <expected> <functional> <map> <memory> <mutex> <ranges> <set> <span>
    )
endforeach()
target_compile_options(asmheat_presenting PRIVATE ${optimiseLightly})

add_library(asmheat_core INTERFACE)
target_link_libraries(asmheat_core INTERFACE asmheat_presenting asmheat_analysing)

add_plugin(archives FOR asmheat_analysing
    SOURCE read/text/archives_plugin.cpp read/text/unpacker_plugin.cpp read/text/archive_reader_plugin.cpp
           read/text/zip_writer_plugin.cpp
    LIBRARY PkgConfig::Archives BZip2::BZip2
)
add_plugin(decoders FOR asmheat_analysing SOURCE read/hex/decoders_plugin.cpp LIBRARY PkgConfig::Capstone)
