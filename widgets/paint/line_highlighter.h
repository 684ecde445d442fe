#pragma once

#include "widgets/paint/look.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/State>

class QPainter;

namespace asmheat {

/// Paints single lines with a KSyntaxHighlighting definition.
class LineHighlighter final : private KSyntaxHighlighting::AbstractHighlighter
{
public:
    explicit LineHighlighter(const KSyntaxHighlighting::Definition& definition);

    /// A definition that keeps no state from one line to the next needs none here.
    void paint(QPainter& painter, const QString& line, QPointF topLeft, const Look& look,
               const KSyntaxHighlighting::State& state = {});
    KSyntaxHighlighting::State stateAfter(const QString& line, const KSyntaxHighlighting::State& state);

private:
    struct Run
    {
        int offset;
        int length;
        QColor color;
    };

    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override;

    std::vector<Run> m_runs;
};

} // namespace asmheat
