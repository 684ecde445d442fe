#pragma once

#include "core/model/log.h"

#include <QJsonObject>

namespace asmheat {

/// A recording's `recording.json`. It is a stored format: see docs/formats.md.
struct Manifest
{
    static constexpr QLatin1StringView fileName{"recording.json"};
    static constexpr int latestFormat = 2;
    // From format 2 on, the manifest is written first, and the other entries are known by their paths.
    static constexpr QLatin1StringView consoleName{"console.log"};
    /// Until the run has ended, the console output is in pieces, one after each fork.
    static constexpr QLatin1StringView consolePieces{"console/"};
    static constexpr QLatin1StringView sourceFolder{"sources/"};
    static constexpr QLatin1StringView newerSourceFolder{"newer-sources/"};

    struct ForkFiles
    {
        /// From 1, among the console's `# Benchmark:` lines.
        int benchmark = 0;
        int fork = 0;
        QString hotSpotLog;
        /// Of `savePerf` in format 1, and then a JFR file.
        QString samples;
        /// Empty for none.
        QString counts;

        static ForkFiles of(int benchmark, int fork);
    };

    int format = latestFormat;
    Recipe recipe;
    /// Each as it ran, with asmheat's own arguments.
    std::vector<QStringList> commandsRun;
    QDateTime time;
    QString processor;
    /// The entries that hold the console output, in its order.
    QStringList console;
    std::vector<ForkFiles> forks;
    /// Without their text.
    std::vector<KeptSource> sources;
    /// As in `Log`.
    QMap<QString, QString> checksums;
    /// Of a program: its JVMs, each with the files of a benchmark's first fork, and those of build tools last.
    std::vector<Program> programs;
    Ending ending;
};

QJsonObject recipeToJson(const Recipe& recipe);
QByteArray manifestToJson(const Manifest& manifest);
/// `paths` are those of all entries.
Result<Manifest> manifestFromJson(const QByteArray& bytes, const QStringList& paths = {});

} // namespace asmheat
