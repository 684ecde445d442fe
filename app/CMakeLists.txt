add_library(asmheat_app STATIC)
add_sources(asmheat_app *.cpp)
set_target_properties(asmheat_app PROPERTIES AUTOMOC ON)
target_compile_options(asmheat_app PRIVATE ${optimiseLightly})
target_link_libraries(asmheat_app PUBLIC asmheat_widgets)
target_precompile_headers(asmheat_app REUSE_FROM asmheat_widgets)

add_executable(asmheat main.cpp)
target_link_libraries(asmheat PRIVATE asmheat_app)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS ASMHEAT_VERSION="${PROJECT_VERSION}")

install(TARGETS asmheat)
