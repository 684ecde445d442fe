#include "widgets/highlighting/highlighting.h"

#include "core/support/ranges.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/Theme>

#include <QApplicationStatic>

namespace asmheat {

using KSyntaxHighlighting::Theme;

namespace {

Q_APPLICATION_STATIC(KSyntaxHighlighting::Repository, syntaxRepository)

} // namespace

std::vector<ThemeTitle> themeTitles()
{
    const auto all = syntaxRepository->themes();
    return mapped(all, [](const Theme& each) { return ThemeTitle{each.name(), each.translatedName()}; });
}

std::optional<BaseTheme> libraryTheme(const QString& name)
{
    const Theme found = syntaxRepository->theme(name);
    if (!found.isValid())
        return std::nullopt;
    return BaseTheme{.name = found.name(),
                     .background = found.editorColor(Theme::BackgroundColor),
                     .text = found.textColor(Theme::Normal),
                     .mnemonic = found.textColor(Theme::DataType),
                     .jump = found.textColor(Theme::Function),
                     .registers = found.textColor(Theme::Others),
                     .immediate = found.textColor(Theme::DecVal)};
}

Highlighter::Highlighter(LineAt lineAt)
    : m_lineAt(std::move(lineAt))
{
    setDefinition(syntaxRepository->definitionForName(QStringLiteral("JMH perfasm Log")));
}

Highlighter::Highlighter(const QString& sourceFileName, LineAt lineAt)
    : m_lineAt(std::move(lineAt))
    , m_states(1)
{
    setDefinition(syntaxRepository->definitionForFileName(sourceFileName));
}

std::vector<ColoredRun> Highlighter::runsOf(int line, const QString& themeName)
{
    if (theme().name() != themeName)
        setTheme(syntaxRepository->theme(themeName));
    while (!m_states.empty() && countOf(m_states) <= line)
        m_states.push_back(highlightLine(m_lineAt(countOf(m_states) - 1), m_states.back()));
    m_runs.clear();
    highlightLine(m_lineAt(line), m_states.empty() ? KSyntaxHighlighting::State() : m_states[line]);
    return m_runs;
}

void Highlighter::applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format)
{
    m_runs.push_back({offset, length, format.textColor(theme()).rgb()});
}

} // namespace asmheat
