add_library(asmheat_app STATIC)
add_sources(asmheat_app *.cpp *.h MOC BATCH 72)
target_compile_options(asmheat_app PRIVATE ${optimiseLightly} ${withoutExceptions})
target_compile_definitions(asmheat_app PRIVATE ASMHEAT_VERSION="${PROJECT_VERSION}")
target_link_libraries(asmheat_app PUBLIC asmheat_widgets)
target_precompile_headers(asmheat_app REUSE_FROM asmheat_widgets)

add_executable(asmheat main.cpp)
target_link_libraries(asmheat PRIVATE asmheat_app)

install(TARGETS asmheat)
