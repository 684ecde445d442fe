add_library(asmheat_app STATIC
    commands/check.cpp
    commands/commands.cpp
    commands/console.cpp
    commands/diff.cpp
    commands/dump.cpp
    commands/export.cpp
    commands/export_subject.cpp
    commands/loading.cpp
    commands/selectors.cpp
    commands/summary.cpp
    commands/window.cpp
    window/appearance.cpp
    window/comparison_menu.cpp
    window/documents.cpp
    window/export_menu.cpp
    window/file_watch.cpp
    window/find_field.cpp
    window/flat_style.cpp
    window/main_window.cpp
    window/menu_builder.cpp
    window/menus.cpp
    window/note_files.cpp
    window/settings.cpp
    window/status_line.cpp
    window/trail.cpp
    window/view_menu.cpp
    window/workspace.cpp
)
set_target_properties(asmheat_app PROPERTIES AUTOMOC ON)
target_link_libraries(asmheat_app PUBLIC asmheat_widgets)
target_precompile_headers(asmheat_app REUSE_FROM asmheat_widgets)

add_executable(asmheat main.cpp)
target_link_libraries(asmheat PRIVATE asmheat_app)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS ASMHEAT_VERSION="${PROJECT_VERSION}")

install(TARGETS asmheat)
