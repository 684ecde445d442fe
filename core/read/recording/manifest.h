#pragma once

#include "core/model/recipe.h"
#include "core/support/error.h"

#include <QDateTime>
#include <QJsonObject>

namespace asmheat {

/// A recording's `recording.json`. It is a stored format: see docs/formats.md.
struct Manifest
{
    static constexpr QLatin1StringView fileName{"recording.json"};

    struct ForkFiles
    {
        /// From 1, among the console's `# Benchmark:` lines.
        int benchmark = 0;
        int fork = 0;
        QString hotSpotLog;
        QString samples;
    };

    struct Source
    {
        QString path;
        /// It was newer than the jar, so the jar may have been built from other text.
        bool mayBeEdited = false;
    };

    Recipe recipe;
    /// Each as it ran, with asmheat's own arguments.
    std::vector<QStringList> commandsRun;
    QDateTime time;
    QString processor;
    QString console;
    std::vector<ForkFiles> forks;
    std::vector<Source> sources;
};

QJsonObject recipeToJson(const Recipe& recipe);
QByteArray manifestToJson(const Manifest& manifest);
Result<Manifest> manifestFromJson(const QByteArray& bytes);

} // namespace asmheat
