#pragma once

#include "core/model/place.h"

#include <variant>

// Pages of facts, such as the Overview, that every front end can draw.
namespace asmheat {

struct Link
{
    Place place;
    /// With this, the link opens a comparison that has `place` on its left.
    std::optional<Place> against;
};

struct Cell
{
    QString text;
    /// What the column sorts by, where that is not the text.
    std::optional<double> number;
    std::optional<Link> link;
    /// Drawn as a lettered badge in place of the text.
    std::optional<int> shape;
    /// Drawn as a bar behind the text.
    std::optional<double> percent;
    bool isMuted = false;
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
};

struct Paragraph
{
    enum class Tone : std::uint8_t { Plain, Muted, Callout, Heading, Code };

    QString text;
    Tone tone = Tone::Plain;
    std::optional<Link> link;
};

/// A benchmark's score, in large print.
struct Figure
{
    QString value;
    QString remark;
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

/// Parts of a whole, side by side.
struct SplitBar
{
    struct Part
    {
        QString label;
        double percent = 0;
    };

    std::vector<Part> parts;
};

struct Section
{
    /// May be empty.
    QString title;
    std::variant<Paragraph, Figure, FactTable, Plot, SplitBar> content;
    /// It explains a drawing, and so is left out of text.
    bool isKey = false;
};

struct FactPage
{
    QString title;
    QString subtitle;
    std::vector<Section> sections;
};

} // namespace asmheat
