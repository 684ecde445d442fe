add_library(asmheat_widgets STATIC
    assembly/assembly_page.cpp
    assembly/listing_view.cpp
    common/explanation_view.cpp
    common/message_bar.cpp
    common/page_header.cpp
    common/plain_label.cpp
    log/log_page.cpp
    log/log_view.cpp
    paint/arrow_painter.cpp
    paint/code_theme.cpp
    paint/colors.cpp
    paint/line_highlighter.cpp
    paint/look.cpp
    paint/pane_layout.cpp
    paint/pane_painter.cpp
    rows/row_view.cpp
    rows/scroll_strip.cpp
    selection.cpp
    start/start_page.cpp
    tree/region_tree.cpp
    tree/region_tree_model.cpp
    tree/region_tree_view.cpp
    tree/tree_node.cpp
    view_options.cpp
)
set_target_properties(asmheat_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(asmheat_widgets PUBLIC asmheat_core asmheat_resources Qt6::Widgets KF6::SyntaxHighlighting)
target_precompile_headers(asmheat_widgets PRIVATE
    <QAbstractItemView> <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QPainter> <QPainterPath>
    <QPushButton> <QtEvents> <expected> <map> <ranges> <set> <span> <stop_token>
)
