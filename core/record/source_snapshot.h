#pragma once

#include "core/model/log.h"
#include "core/read/recording/manifest.h"

#include <set>

namespace asmheat {

/// A copy of the user's sources from before JMH starts, since they may go on editing while it runs.
class SourceSnapshot
{
public:
    /// It works in `scratch`. Files that are newer than `builtAt` are marked.
    SourceSnapshot(const QStringList& folders, QString scratch, QDateTime builtAt);

    /// Notes the classes that the frames of its sampled code name.
    void addFramesOf(const Report& report);
    /// Puts their files under `sources/` in the scratch folder.
    std::vector<Manifest::Source> keepNamedFiles() const;

private:
    QString m_scratch;
    QDateTime m_builtAt;
    QStringList m_copies;
    std::set<QString> m_classes;
};

} // namespace asmheat
