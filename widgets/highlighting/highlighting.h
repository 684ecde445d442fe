#pragma once

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/State>

#include <QRgb>
#include <QString>

#include <functional>
#include <optional>
#include <vector>

namespace asmheat {

/// What the code views take from a KSyntaxHighlighting theme.
struct BaseTheme
{
    QString name;
    QRgb background = 0;
    QRgb text = 0;
    QRgb mnemonic = 0;
    QRgb jump = 0;
    QRgb registers = 0;
    QRgb immediate = 0;

    bool operator==(const BaseTheme&) const = default;
};

struct ThemeTitle
{
    QString name;
    QString translated;
};

struct ColoredRun
{
    int offset = 0;
    int length = 0;
    QRgb color = 0;
};

// KSyntaxHighlighting lists its themes and definitions on first use. All of this is only for the GUI thread.

std::vector<ThemeTitle> themeTitles();
std::optional<BaseTheme> libraryTheme(const QString& name);

/// Colours the lines of one text.
class Highlighter final : private KSyntaxHighlighting::AbstractHighlighter
{
public:
    /// Lines count from 0.
    using LineAt = std::function<QString(int)>;

    /// For a log, whose lines stand alone: it asks for no line but the one to colour.
    explicit Highlighter(LineAt lineAt);
    Highlighter(const QString& sourceFileName, LineAt lineAt);

    std::vector<ColoredRun> runsOf(int line, const QString& themeName);

private:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override;

    LineAt m_lineAt;
    /// At the start of each line, as far down as was asked for. Empty for a log.
    std::vector<KSyntaxHighlighting::State> m_states;
    std::vector<ColoredRun> m_runs;
};

} // namespace asmheat
