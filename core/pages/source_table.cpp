#include "core/pages/cells.h"
#include "core/pages/overview_sections.h"
#include "core/profile/source_places.h"
#include "core/profile/users_lines.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

/// The lines of one method, and of the lambdas that are written in it.
struct HotMethod
{
    Method method;
    std::map<int, const UsersLine*> lines;
};

/// `run` for `lambda$run$0`.
Method enclosingMethodOf(const Method& method)
{
    static const QRegularExpression lambda(uR"(^lambda\$(\w+)\$\d+$)"_s);
    const QString name = lambda.match(method.simpleName()).captured(1);
    return name.isEmpty() || name == "new"_L1 || name == "static"_L1 ? method : Method::java(method.holder(), name);
}

/// In the order of their heaviest lines, which puts a caller before what it calls.
std::vector<HotMethod> hotMethodsAmong(const std::vector<UsersLine>& lines, const Profile& profile)
{
    constexpr double leastOfMethod = 3;
    constexpr double leastOfLine = 0.5;
    constexpr std::size_t mostMethods = 6;
    constexpr std::size_t mostLines = 12;
    std::vector<HotMethod> methods;
    for (const UsersLine& line : lines) {
        const double percent = profile.percent(line.heat);
        const Method method = enclosingMethodOf(line.java.method);
        auto known = std::ranges::find(methods, method, &HotMethod::method);
        if (known == methods.end() && (percent >= leastOfMethod || methods.empty()) && methods.size() < mostMethods)
            known = methods.insert(methods.end(), {method});
        if (known != methods.end() && (percent >= leastOfLine || known->lines.empty()) &&
            known->lines.size() < mostLines)
            known->lines[line.java.line.value_or(0)] = &line;
    }
    return methods;
}

struct SourceTabulator
{
    const ForkRef& fork;
    const Profile& profile;
    TimeUnit unit{profile.scale};
    FactTable table{
        .columns = {{u"Time"_s, true}, {u"≈ "_s + unit.name, true}, {u"Line"_s, true}, {u"Source"_s}, {u"Mostly in"_s}},
        .isListing = true};
    QStringList remarks;

    std::vector<Section> run() &&
    {
        const std::vector<UsersLine> lines = usersLinesOf(profile);
        for (const HotMethod& method : hotMethodsAmong(lines, profile))
            add(method);
        if (table.rows.empty())
            return {};
        dropEmptyColumns(table);
        std::vector<Section> sections{{u"Your code"_s, std::move(table)}};
        remarkOnUnknownLines();
        remarks.removeDuplicates();
        addParagraph(sections, remarks, Paragraph::Tone::Muted);
        return sections;
    }

    void remarkOnUnknownLines()
    {
        constexpr double leastPercent = 5;
        std::map<Method, double> weights;
        for (const AttributedSample& sample : profile.attribution.samples) {
            if (const auto java = profile.attribution.usersLineIn(sample.stack); java && !java->line)
                weights[java->method] += sample.weight;
        }
        for (const auto& [method, weight] : weights) {
            if (const double percent = profile.percent(weight); percent >= leastPercent)
                remarks << u"%1% of the time is in %2, at no known line."_s.arg(fixed(percent, 0), shortMethod(method));
        }
    }

    /// Null where there is none to show, which a remark then explains.
    const SourceFile* sourceFor(const HotMethod& hot)
    {
        const SourceFile* file = usersSourceOf(fork, hot.method);
        const QString name = sourceFileNameOf(*fork.log, hot.method);
        if (file == nullptr)
            remarks << u"%1 was not found. --source names the folder of the sources."_s.arg(name);
        else if (hot.lines.rbegin()->first > file->lines.size())
            remarks << u"%1 is not the text that ran: it ends before line %2."_s.arg(
                name, QString::number(hot.lines.rbegin()->first));
        else if (file->doubt == SourceDoubt::Newer)
            remarks << u"%1 is newer than what ran. If it was edited, the times may be beside the wrong lines."_s.arg(
                name);
        else if (file->doubt == SourceDoubt::OneOfSeveral)
            remarks << u"Several files could be %1, and they differ. This is %2."_s.arg(name, printable(file->name));
        return file && hot.lines.rbegin()->first <= file->lines.size() ? file : nullptr;
    }

    /// The hot lines, with the one above each for its loop or its test, and the short gaps between them.
    static std::set<int> shownLinesOf(const HotMethod& hot, const SourceFile* file)
    {
        constexpr int longestGap = 3;
        std::set<int> shown;
        for (const int line : hot.lines | std::views::keys) {
            const bool followsClosely = !shown.empty() && line - *shown.rbegin() <= longestGap + 1;
            const int first = followsClosely ? *shown.rbegin() : std::max(1, line - 1);
            for (int each = file ? first : line; each <= line; ++each) {
                if (each == line || !file->lines.value(each - 1).trimmed().isEmpty() || followsClosely)
                    shown.insert(each);
            }
        }
        return shown;
    }

    void add(const HotMethod& hot)
    {
        constexpr int longestLine = 100;
        const SourceFile* file = sourceFor(hot);
        const std::set<int> shown = shownLinesOf(hot, file);
        const UsersLine& heaviest = *std::ranges::max(hot.lines | std::views::values, {}, &UsersLine::heat);
        const Cell heading{
            .text = shortMethod(hot.method), .link = linkTo(heaviest.java), .toolTip = hot.method.printed()};
        std::vector<std::vector<Cell>> rows;
        rows.push_back({{}, {}, {}, heading, {}});
        for (int previous = *shown.begin(); const int number : shown) {
            if (file && std::exchange(previous, number) < number - 1)
                rows.push_back({{}, {}, {}, mutedCell(u"⋯"_s), {}});
            const QString code = file ? withoutTrailingBlanks(file->lines.value(number - 1)) : QString();
            rows.push_back({{}, {}, mutedCell(QString::number(number)), {.code = code}, {}});
            if (const auto line = hot.lines.find(number); line != hot.lines.end())
                addTime(rows.back(), *line->second);
        }
        dropCommonIndent(rows, 3, longestLine);
        appendTo(table.rows, std::move(rows));
    }

    void addTime(std::vector<Cell>& row, const UsersLine& line) const
    {
        const auto time = profile.scale.nanoseconds(line.heat);
        row[0] = percentCell(profile.percent(line.heat));
        row[1] = {time ? unit.number(*time) : QString()};
        row[2].link = row[3].link = linkTo(line.java);
        row[2].isMuted = false;
        for (const auto& [index, heat] : line.mostlyIn) {
            const CallTree::Node& node = profile.tree.nodes[index];
            const Cell callee{.text = u"%1 %2%"_s.arg(nodeTitle(node), fixed(profile.percent(heat), 0)),
                              .link = linkToNode(fork, profile.tree, index, true)};
            if (row[4].text.isEmpty())
                row[4] = callee;
            else
                row[4].more.push_back(callee);
        }
    }

    Link linkTo(const JavaLine& line) const { return linkToLine(fork, profile.attribution, line); }
};

} // namespace

std::vector<Section> usersCodeSections(const ForkRef& fork, const Profile& profile)
{
    return SourceTabulator{fork, profile}.run();
}

} // namespace asmheat
