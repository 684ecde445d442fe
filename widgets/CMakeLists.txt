add_library(asmheat_widgets STATIC)
add_sources(asmheat_widgets *.cpp *.h)
set_target_properties(asmheat_widgets PROPERTIES AUTOMOC ON)
target_compile_options(asmheat_widgets PRIVATE ${optimiseLightly})
target_link_libraries(asmheat_widgets PUBLIC asmheat_core asmheat_resources Qt6::Widgets Qt6::Svg)
target_precompile_headers(asmheat_widgets PRIVATE
    <QAbstractItemView> <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QPainter> <QPainterPath>
    <QPushButton> <QtEvents> <expected> <map> <ranges> <set> <span> <stop_token>
)

add_plugin(highlighting FOR asmheat_widgets SOURCE highlighting/highlighting_plugin.cpp LIBRARY KF6::SyntaxHighlighting)
