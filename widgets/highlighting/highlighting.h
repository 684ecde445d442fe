#pragma once

#include <QObject>
#include <QRgb>
#include <QString>

#include <functional>
#include <memory>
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

/// Colours the lines of one text.
class Highlighter
{
public:
    /// Lines count from 0.
    using LineAt = std::function<QString(int)>;

    Highlighter() = default;
    Q_DISABLE_COPY_MOVE(Highlighter)
    virtual ~Highlighter() = default;

    virtual std::vector<ColoredRun> runsOf(int line, const QString& themeName) = 0;
};

/// KSyntaxHighlighting, as a `plugin`. Only for the GUI thread.
class Highlighting
{
public:
    static constexpr QLatin1StringView pluginName{"highlighting"};

    Highlighting() = default;
    Q_DISABLE_COPY_MOVE(Highlighting)
    virtual ~Highlighting() = default;

    virtual std::vector<ThemeTitle> themeTitles() const = 0;
    virtual std::optional<BaseTheme> theme(const QString& name) const = 0;
    /// It asks for no line but the one to colour.
    virtual std::unique_ptr<Highlighter> forLog(Highlighter::LineAt lineAt) const = 0;
    virtual std::unique_ptr<Highlighter> forSource(const QString& fileName, Highlighter::LineAt lineAt) const = 0;
};

} // namespace asmheat

Q_DECLARE_INTERFACE(asmheat::Highlighting, "dev.asmheat.Highlighting")
