#include "core/changes/source_edit.h"

#include "core/profile/source_finder.h"
#include "core/support/text.h"

#include <dtl/dtl.hpp>

namespace asmheat {
namespace {

QString fileNameOf(const QString& path)
{
    return path.section(u'/', -1);
}

/// Of its whole project. Empty where the recording does not tell.
QSet<QString> namesOfFilesIn(const Log& log)
{
    QSet<QString> names;
    for (const auto [path, checksum] : log.checksums.asKeyValueRange())
        names << fileNameOf(path);
    return names;
}

QStringList linesToCompare(const QString& path, const QByteArray& text)
{
    QStringList lines = sourceFileOf(path, text).lines;
    if (!lines.isEmpty() && lines.back().isEmpty())
        lines.removeLast();
    return lines;
}

/// A number for each line, which is the same for lines that differ only in their blanks.
Sides<std::vector<int>> numbersOfLines(const Sides<QStringList>& lines)
{
    QHash<QString, int> known;
    Sides<std::vector<int>> numbers;
    for (const LeftOrRight which : leftAndRight) {
        for (const QString& line : lines[which]) {
            const QString text = line.simplified();
            numbers[which].push_back(known.contains(text) ? known[text] : known[text] = countOf(known));
        }
    }
    return numbers;
}

/// The longest run of lines that both sides have in the same order.
std::vector<Sides<int>> commonLines(const Sides<std::vector<int>>& numbers)
{
    // The time of a diff grows with the square of the lines that differ, so those that only one side has stay out.
    Sides<std::vector<int>> shared;
    Sides<std::vector<int>> positions;
    for (const LeftOrRight which : leftAndRight) {
        const QSet<int> others(numbers[opposite(which)].begin(), numbers[opposite(which)].end());
        positions[which] =
            indicesWhere(numbers[which], [&](int line) { return others.contains(numbers[which][line]); });
        shared[which] = mapped(positions[which], [&](int line) { return numbers[which][line]; });
    }
    dtl::Diff<int> diff(shared.left, shared.right);
    diff.compose();
    std::vector<Sides<int>> common;
    Sides<int> at;
    for (const auto script = diff.getSes().getSequence(); const dtl::elemInfo& step : script | std::views::values) {
        if (step.type == dtl::SES_COMMON)
            common.push_back({positions.left[at.left], positions.right[at.right]});
        at = {at.left + (step.type != dtl::SES_ADD ? 1 : 0), at.right + (step.type != dtl::SES_DELETE ? 1 : 0)};
    }
    return common;
}

/// Pairs the blocks that went in one place and came in another. Fewer lines than this are an edit, as where two loops
/// swap their heads.
void followMoves(Sides<std::vector<std::optional<int>>>& partners, const Sides<std::vector<int>>& numbers)
{
    constexpr int fewestLines = 3;
    const auto isFree = [&](LeftOrRight which, int line) {
        return line < countOf(numbers[which]) && !partners[which][line];
    };
    const auto blockAt = [&](LeftOrRight which, int line) {
        return std::vector(numbers[which].begin() + line,
                           numbers[which].begin() + std::min(line + fewestLines, countOf(numbers[which])));
    };
    std::map<std::vector<int>, int> blocks;
    for (const int line : indicesOf(numbers.right)) {
        if (std::ranges::all_of(std::views::iota(line, line + fewestLines),
                                std::bind_front(isFree, LeftOrRight::Right)))
            blocks.try_emplace(blockAt(LeftOrRight::Right, line), line);
    }
    for (const int line : indicesOf(numbers.left)) {
        const auto found =
            isFree(LeftOrRight::Left, line) ? blocks.find(blockAt(LeftOrRight::Left, line)) : blocks.end();
        for (int left = line, right = found == blocks.end() ? countOf(numbers.right) : found->second;
             isFree(LeftOrRight::Left, left) && isFree(LeftOrRight::Right, right) &&
             numbers.left[left] == numbers.right[right];
             ++left, ++right) {
            partners.left[left] = right;
            partners.right[right] = left;
        }
    }
}

/// Of the lines between two common ones, without those that moved away from either end.
void addHunks(SourceEdit& edit, SourceEdit::Hunk gap)
{
    for (const LeftOrRight which : leftAndRight) {
        IndexRange& lines = gap[which];
        while (!lines.isEmpty() && edit.partners[which][lines.begin])
            ++lines.begin;
        while (!lines.isEmpty() && edit.partners[which][lines.last()])
            --lines.end;
    }
    if (gap.left.size() != gap.right.size()) {
        edit.hunks.push_back(gap);
        return;
    }
    for (const auto [left, right] : std::views::zip(gap.left.indices(), gap.right.indices()))
        edit.hunks.push_back({{left, left + 1}, {right, right + 1}});
}

} // namespace

SourceEdit::SourceEdit(QString ofPath, const QByteArray& left, const QByteArray& right)
    : path(std::move(ofPath))
    , stems(stemsDeclaredIn(QString::fromUtf8(left + '\n' + right)))
    , lines{linesToCompare(path, left), linesToCompare(path, right)}
    , isCosmetic(normalisedSource(lines.left) == normalisedSource(lines.right))
{
    const Sides<std::vector<int>> numbers = numbersOfLines(lines);
    std::vector<Sides<int>> common = commonLines(numbers);
    for (const LeftOrRight which : leftAndRight) {
        partners[which].resize(numbers[which].size());
        for (const Sides<int>& pair : common)
            partners[which][pair[which]] = pair[opposite(which)];
    }
    followMoves(partners, numbers);
    common.push_back({countOf(lines.left), countOf(lines.right)});
    for (Sides<int> next; const Sides<int>& pair : common) {
        addHunks(*this, {{next.left, pair.left}, {next.right, pair.right}});
        next = {pair.left + 1, pair.right + 1};
    }
}

std::optional<int> SourceEdit::hunkAt(LeftOrRight which, int line) const
{
    const auto found = std::ranges::upper_bound(hunks, line, {}, [which](const Hunk& hunk) { return hunk[which].end; });
    const bool isEdited = found != hunks.end() && (*found)[which].contains(line) && !partners[which][line];
    return isEdited ? std::optional(static_cast<int>(found - hunks.begin())) : std::nullopt;
}

bool SourceEdit::holds(const Method& method) const
{
    return stems.contains(method.sourceStem()) ||
           std::ranges::any_of(sourcePathsFor(method.sourceStem()),
                               [this](const QString& own) { return (u'/' + path).endsWith(u'/' + own); });
}

std::vector<SourceEdit> editsBetween(const Log& left, const Log& right)
{
    std::vector<SourceEdit> edits;
    const Sides<QSet<QString>> names{namesOfFilesIn(left), namesOfFilesIn(right)};
    const auto isOnlyOn = [&names](LeftOrRight which, const KeptSource& source) {
        const QSet<QString>& others = names[opposite(which)];
        return names[which].contains(fileNameOf(source.path)) && !others.isEmpty() &&
               !others.contains(fileNameOf(source.path));
    };
    for (const KeptSource& source : right.sources) {
        const auto before = std::ranges::find(left.sources, source.path, &KeptSource::path);
        if (before != left.sources.end() && before->text != source.text)
            edits.emplace_back(source.path, before->text, source.text);
        else if (isOnlyOn(LeftOrRight::Right, source))
            edits.emplace_back(source.path, QByteArray(), source.text);
    }
    for (const KeptSource& source : left.sources) {
        if (isOnlyOn(LeftOrRight::Left, source))
            edits.emplace_back(source.path, source.text, QByteArray());
    }
    return edits;
}

std::optional<QStringList> otherFilesThatDiffer(const Log& left, const Log& right, std::span<const SourceEdit> edits)
{
    if (left.checksums.isEmpty() || right.checksums.isEmpty())
        return std::nullopt;
    QMap<QString, QString> all = left.checksums;
    all.insert(right.checksums);
    QStringList names;
    for (const auto [path, checksum] : all.asKeyValueRange()) {
        if (left.checksums.value(path) != right.checksums.value(path))
            names << fileNameOf(path);
    }
    for (const SourceEdit& edit : edits)
        names.removeOne(fileNameOf(edit.path));
    return names;
}

} // namespace asmheat
