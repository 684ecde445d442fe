#pragma once

#include "core/compare/side.h"

namespace asmheat {

/// How one source file differs between two recordings. Lines count from 0.
struct SourceEdit
{
    SourceEdit(QString ofPath, const QByteArray& left, const QByteArray& right);

    /// Lines that took the place of others. Either side may be empty.
    using Hunk = Sides<IndexRange>;

    QString path;
    /// Of the classes in it.
    QStringList stems;
    Sides<QStringList> lines;
    /// For each line, the same line on the other side, wherever it has moved.
    Sides<std::vector<std::optional<int>>> partners;
    /// Ascending. Where as many lines came as went, each pair is one of its own.
    std::vector<Hunk> hunks;
    /// Only comments, layout and the order of methods differ.
    bool isCosmetic = false;

    bool isMissingOn(LeftOrRight which) const { return lines[which].isEmpty(); }
    std::optional<int> hunkAt(LeftOrRight which, int line) const;
    /// Whether the method is written in this file.
    bool holds(const Method& method) const;
};

/// Its tokens, written so that comments, layout and the order of methods make no difference. That of fields does.
QString normalisedSource(const QStringList& lines);

/// The files that both recordings keep in different versions, and those that one keeps and the other's project lacks.
std::vector<SourceEdit> editsBetween(const Log& left, const Log& right);
/// The names of the other files that differ. Absent where a recording does not tell.
std::optional<QStringList> otherFilesThatDiffer(const Log& left, const Log& right, std::span<const SourceEdit> edits);

} // namespace asmheat
