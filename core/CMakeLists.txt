add_library(asmheat_core STATIC)
add_sources(asmheat_core *.cpp)
target_include_directories(asmheat_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(asmheat_core PUBLIC asmheat_resources Qt6::Core
    PRIVATE Boost::headers PkgConfig::Graphviz)
target_compile_definitions(asmheat_core PRIVATE ASMHEAT_PLUGIN_FOLDER="${pluginsFromProgram}")
target_precompile_headers(asmheat_core PRIVATE
    <QString> <QStringList> <algorithm> <charconv> <cmath> <expected> <functional> <map> <memory> <ranges> <set> <span>
)

add_plugin(archives FOR asmheat_core SOURCE read/text/archives_plugin.cpp LIBRARY KF6::Archive)
add_plugin(decoders FOR asmheat_core SOURCE read/hex/decoders_plugin.cpp LIBRARY PkgConfig::Capstone)
