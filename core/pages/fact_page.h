#pragma once

#include "core/model/place.h"
#include "core/model/slice.h"

#include <variant>

// Pages of facts, such as the Overview, that every front end can draw.
namespace asmheat {

struct Link
{
    Place place;
    /// With this, the link opens a comparison that has `place` on its left.
    std::optional<Place> against;
    /// Instructions of the place's compilation, which the listing then sets off from the others.
    std::vector<Address> marked;
    /// It opens this line of the user's source too or, where the place names no code, only that.
    std::optional<JavaLine> source;
    /// With these, an option of JMH's and its value, it records the place's log again, or both sides.
    QStringList jmhOption;
    /// With this, it reads the place's log again for that part.
    std::optional<Slice> slice;
};

/// A row of dots for each side, one for each fork, from 0 at the left to 1 at the right.
using ForkDots = std::vector<std::vector<double>>;

struct Cell
{
    QString text;
    std::optional<Link> link;
    /// Drawn as a lettered badge in place of the text.
    std::optional<int> shape;
    /// Drawn as a bar behind the text.
    std::optional<double> percent;
    bool isMuted = false;
    /// A line of source or an instruction, after the text.
    QString code;
    QString toolTip;

    enum class Frame : std::uint8_t { None, Plain, Warning };
    Frame frame = Frame::None;

    /// In a table that is a tree, whose rows come each before its children.
    struct Branch
    {
        int depth = 0;
        bool hasChildren = false;
        /// On screen, until the user says otherwise.
        bool isOpen = true;
    };
    std::optional<Branch> branch;
    /// Drawn as a bar to either side of the middle, from -1 for the largest gain to 1 for the largest loss.
    std::optional<double> change;
    /// Further texts with links of their own, each after a dot.
    std::vector<Cell> more;
    /// Drawn in place of the text.
    ForkDots dots;
    /// It is set off in the colour of a loss, or of a gain.
    std::optional<bool> isSlower;

    /// Of a row in a diff, which its first cell states.
    enum class Edit : std::uint8_t { None, Added, Removed };
    Edit edit = Edit::None;

    /// With its indent and its code.
    QString plainText(QStringView indent) const
    {
        QString all = indent.toString().repeated(branch ? branch->depth : 0) + text +
                      (code.isEmpty() || text.isEmpty() ? code : QLatin1StringView("  ") + code);
        for (const Cell& each : more)
            all += QStringLiteral(" · ") + each.text;
        return all;
    }
};

struct FactTable
{
    struct Column
    {
        QString title;
        bool isNumeric = false;
    };

    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
    /// Its rows are lines of source, which stand close together.
    bool isListing = false;
};

struct Paragraph
{
    enum class Tone : std::uint8_t { Plain, Muted, Callout, Heading, Code, Lead };

    QString text;
    Tone tone = Tone::Plain;
    std::optional<Link> link;
    /// A link after the text that does what the text says. Only the screen has it.
    std::optional<Cell> action;
};

/// A benchmark's score, in large print.
struct Figure
{
    QString value;
    QString remark;
    /// For a small plot beside it: the mean over the forks of each iteration. Either may be empty.
    std::vector<double> warmups;
    std::vector<double> iterations;
    /// In place of that plot.
    ForkDots dots;
};

/// Every iteration of every fork.
struct Plot
{
    struct Series
    {
        QString label;
        std::optional<int> shape;
        std::vector<double> warmups;
        std::vector<double> iterations;
        Link link;
    };

    std::vector<Series> series;
    std::optional<double> mean;
    std::optional<double> error;
    /// The step of the last digit that the scores were printed with.
    double resolution = 0;
};

/// Scores along an axis, as lines or, without one, as bars. A table beside it has the figures.
struct Chart
{
    struct Series
    {
        QString label;
        /// One for each tick.
        std::vector<std::optional<double>> values;
    };

    QString axisTitle;
    QString unit;
    QStringList ticks;
    /// Of the ticks, from 0 to 1. Empty for bars.
    std::vector<double> positions;
    std::vector<Series> series;
    /// A value that the others are relative to.
    std::optional<double> reference;
};

/// When each thread ran.
struct Timeline
{
    struct Lane
    {
        /// For a Java thread, with a link that limits the log to it.
        Cell label;
        /// For each step of the time, in cores.
        std::vector<float> activity;
        /// Its processor time within the slice. Empty for none.
        QString amount;
        bool isOfJvm = false;
    };

    std::vector<Lane> lanes;
    double seconds = 0;
    Place place;
    /// The part that is shown.
    Slice slice;
};

/// A call tree as a flame graph, with its roots on top.
struct Flames
{
    struct Box
    {
        /// Of the call tree.
        int node = 0;
        bool isJava = true;
        /// It is set off from the libraries.
        bool isUsers = false;
        int depth = 0;
        /// As fractions of the whole width.
        double left = 0;
        double width = 0;
        /// How much of that is its own, as a fraction of the whole.
        double own = 0;
        QString title;
        /// `28.80%`, or without any heat `12 instructions`.
        QString amount;
        QString method;
        /// In a graph of a difference: from -1 for all of it gained to 1 for all of it lost. Zero within the noise.
        std::optional<double> change;
        /// The other side has none of it.
        bool isOneSided = false;
    };

    /// Each comes before its callees, and the wider before the narrower.
    std::vector<Box> boxes;
    int depths = 1;
    /// Empty where the stacks are measured.
    QString caveat;
};

struct FindingCard
{
    double percent = 0;
    QString title;
    bool isLikely = false;
    QString evidence;
    /// With its lead-in. May be empty.
    QString advice;
    /// Lines of Java, each with a link.
    std::vector<Cell> places;
    std::optional<Link> instructions;
};

struct Section;

/// Sections that the screen shows only when asked.
struct SectionGroup
{
    std::vector<Section> sections;
    bool isOpen = false;
    /// They are views of one thing, of which the screen shows one at a time, and a picture the first.
    bool isChoice = false;
};

struct Section
{
    /// May be empty.
    QString title;
    std::variant<Paragraph, Figure, FactTable, Plot, Chart, Timeline, Flames, FindingCard, SectionGroup> content;
    /// It is only a drawing, or explains one, and so is left out of text.
    bool isKey = false;
};

struct FactPage
{
    QString title;
    QString subtitle;
    std::vector<Section> sections;
};

} // namespace asmheat
