#pragma once

#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace asmheat::test {

/// A Maven project, in a folder with a blank in its name, and a `java` and `perf` that replay the stored recording.
/// While it lives, this process's environment leads to them.
class StandIn
{
public:
    StandIn();
    Q_DISABLE_COPY_MOVE(StandIn)
    ~StandIn();

    QString project() const { return path({}); }
    QString path(const QString& inProject) const
    {
        return m_folder.filePath(QStringLiteral("my project/") + inProject);
    }
    QString write(const QString& inProject, const QByteArray& bytes) const;
    /// With `Sums.plain` and `Sums.weighted`, whose `@Fork` may name a JVM.
    void writeJar(const QByteArray& jvmOfWeighted) const;
    /// The `java` of a further JDK, in that folder of the project.
    QString otherJava(const QString& name) const;
    /// Each fork's command, and then its `JAVA_TOOL_OPTIONS` in brackets.
    QStringList startedForks() const;
    QByteArray console() const;
    /// Replays this in place of the recording's own.
    void replay(const QByteArray& console) const;

    /// Each start of JMH: its arguments, and then its `QT_PLUGIN_PATH` in brackets.
    QStringList calls() const;
    /// For `STAND_IN_AT`, and for a build that runs `hangingBuild`.
    bool waitUntilItHangs() const;
    static QString hangingBuild();
    /// Neither a process nor a temporary file.
    bool leftNothing() const;

private:
    QTemporaryDir m_folder;
    QProcessEnvironment m_before = QProcessEnvironment::systemEnvironment();
};

} // namespace asmheat::test
