set(data ${CMAKE_INSTALL_DATADIR})
install(FILES asmheat.desktop DESTINATION ${data}/applications)
install(FILES dev.asmheat.asmheat.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME asmheat)
install(FILES asmheat.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../resources/icons/asmheat.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
# Kate and the other users of KSyntaxHighlighting look here.
install(FILES ../resources/syntax/jmh-perfasm.xml DESTINATION ${data}/org.kde.syntax-highlighting/syntax)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../tests/jmh/pom.xml DESTINATION ${CMAKE_INSTALL_DOCDIR}/example)
install(FILES ../tests/jmh/src/main/java/bench/Histogram.java
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/example/src/main/java/bench
)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
