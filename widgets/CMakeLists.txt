add_library(asmheat_widgets STATIC)
add_sources(asmheat_widgets *.cpp *.h MOC BATCH 72)
target_compile_options(asmheat_widgets PRIVATE ${optimiseLightly} ${withoutExceptions})
target_link_libraries(asmheat_widgets PUBLIC asmheat_core asmheat_resources KF6::SyntaxHighlighting Qt6::Widgets Qt6::Svg)
target_precompile_headers(asmheat_widgets PRIVATE
    <QAbstractItemView> <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QPainter> <QPainterPath>
    <QPushButton> <QtEvents> <set> <stop_token> ../core/rows/row_table.h
)
