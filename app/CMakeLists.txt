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
    window/desktop_style.cpp
    menus/comparison_menu.cpp
    session/session.cpp
    menus/export_menu.cpp
    session/file_watch.cpp
    menus/find_field.cpp
    window/flat_style.cpp
    window/main_window.cpp
    menus/menu_builder.cpp
    menus/menus.cpp
    session/note_files.cpp
    session/settings.cpp
    window/status_line.cpp
    window/trail.cpp
    menus/view_menu.cpp
    window/workspace.cpp
)
set_target_properties(asmheat_app PROPERTIES AUTOMOC ON)
target_link_libraries(asmheat_app PUBLIC asmheat_widgets)
target_precompile_headers(asmheat_app REUSE_FROM asmheat_widgets)

add_executable(asmheat main.cpp)
target_link_libraries(asmheat PRIVATE asmheat_app)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS ASMHEAT_VERSION="${PROJECT_VERSION}")

install(TARGETS asmheat)
