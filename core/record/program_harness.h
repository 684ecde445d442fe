#pragma once

#include "core/read/recording/manifest.h"
#include "core/read/text/zip_writer.h"
#include "core/record/jvm_flags.h"
#include "core/record/source_snapshot.h"

#include <QProcessEnvironment>

#include <map>
#include <set>

namespace asmheat {

/// Makes every JVM that a command starts leave its samples and its code in a folder, and collects those.
class ProgramHarness
{
public:
    struct Start
    {
        QStringList command;
        QProcessEnvironment environment;
    };

    /// What one JVM has left.
    struct Collected
    {
        Program program;
        QByteArray samples;
        QByteArray hotSpotLog;
        std::vector<ZipEntry> sources;
        /// Of running Java code. Without any, the rest is empty.
        double weight = 0;
        /// It ended without a chance to complete its files.
        bool isCut = false;
        /// What it printed where it could not start.
        QString startupError;
        QStringList memoryErrors;
    };

    ProgramHarness(const Recipe& recipe, QString scratch);

    Result<Start> start(const QString& asyncProfiler);
    /// Of all JVMs that have started.
    std::set<qint64> processes() const;
    /// Those that have not ended, with their command lines.
    std::map<qint64, QStringList> runningJvms() const;
    Collected collect(qint64 process);
    const SourceSnapshot& sources() const { return m_sources; }

private:
    QDateTime timeOfClasses() const;

    const Recipe& m_recipe;
    QString m_scratch;
    SourceSnapshot m_sources;
    QDateTime m_startedAt = QDateTime::currentDateTime();
    CodeLogging m_logging;
};

} // namespace asmheat
