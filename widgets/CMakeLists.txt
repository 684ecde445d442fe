add_library(asmheat_widgets STATIC
    assembly/assembly_page.cpp
    assembly/listing_view.cpp
    common/drop_overlay.cpp
    common/explanation_view.cpp
    common/fact_table_view.cpp
    common/first_frame.cpp
    common/focus.cpp
    common/message_bar.cpp
    common/page_header.cpp
    common/plain_label.cpp
    common/search_field.cpp
    compare/comparison_page.cpp
    compare/comparison_view.cpp
    compare/pairs_page.cpp
    compare/side_chooser.cpp
    compare/two_sided_page.h
    export/export_dialog.cpp
    export/exporter.cpp
    export/html.cpp
    export/html_rows.cpp
    export/picture.cpp
    export/picture_view.cpp
    export/svg.cpp
    graph/graph_page.cpp
    graph/graph_view.cpp
    inlining/flame_view.cpp
    inspector/inspector.cpp
    log/log_page.cpp
    log/log_view.cpp
    log/message_list.cpp
    notes/note_editor.cpp
    state/notebook.cpp
    notes/notes_page.cpp
    common/fact_page_view.cpp
    overview/overview_page.cpp
    paint/arrow_painter.cpp
    paint/badges.cpp
    paint/code_pen.cpp
    paint/code_theme.cpp
    paint/colors.cpp
    paint/comparison_painter.cpp
    paint/fact_page_painter.cpp
    paint/flame_painter.cpp
    paint/graph_painter.cpp
    paint/appearance.cpp
    paint/column_layout.cpp
    paint/row_painter.cpp
    paint/plot_painter.cpp
    paint/prose_pen.cpp
    paint/paint_cache.cpp
    rows/row_view.cpp
    rows/scroll_strip.cpp
    state/selection.cpp
    source/source_pane.cpp
    source/source_view.cpp
    start/start_page.cpp
    tree/place_mime_data.h
    tree/region_tree.cpp
    tree/region_tree_model.cpp
    tree/region_tree_view.cpp
    tree/tree_node.cpp
    state/view_options.cpp
)
set_target_properties(asmheat_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(asmheat_widgets PUBLIC asmheat_core asmheat_resources Qt6::Widgets Qt6::Svg)
target_precompile_headers(asmheat_widgets PRIVATE
    <QAbstractItemView> <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QPainter> <QPainterPath>
    <QPushButton> <QtEvents> <expected> <map> <ranges> <set> <span> <stop_token>
)

add_plugin(highlighting FOR asmheat_widgets SOURCE highlighting/highlighting_plugin.cpp LIBRARY KF6::SyntaxHighlighting)
