add_library(asmheat_resources STATIC)
target_link_libraries(asmheat_resources PUBLIC Qt6::Core)
set_target_properties(asmheat_resources PROPERTIES LINKER_LANGUAGE CXX)

qt_add_resources(asmheat_resources own
    BIG_RESOURCES
    PREFIX /
    FILES
        example/Histogram.asmheat
        export/report.css
        glossary/aarch64.txt
        glossary/x86.txt
        icons/asmheat.svg
        icons/back.svg
        icons/compare.svg
        icons/export.svg
        icons/forward.svg
        icons/next.svg
        icons/open.svg
        icons/record.svg
        icons/record-again.svg
        icons/source.svg
        icons/swap.svg
)
# KSyntaxHighlighting looks for an application's own definitions under this prefix.
qt_add_resources(asmheat_resources syntax
    PREFIX /org.kde.syntax-highlighting/syntax-addons BASE syntax FILES syntax/jmh-perfasm.xml
)
