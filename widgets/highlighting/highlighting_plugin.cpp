#include "widgets/highlighting/highlighting.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>

#include <QCoreApplication>

namespace asmheat {

namespace {

using namespace KSyntaxHighlighting;

class DefinedHighlighter final : public Highlighter, private AbstractHighlighter
{
public:
    enum class Lines : std::uint8_t { StandAlone, CarryState };

    DefinedHighlighter(const Repository& repository, const Definition& definition, Lines lines, LineAt lineAt)
        : m_repository(repository)
        , m_lines(lines)
        , m_lineAt(std::move(lineAt))
    {
        setDefinition(definition);
    }

    std::vector<ColoredRun> runsOf(int line, const QString& themeName) override
    {
        if (theme().name() != themeName)
            setTheme(m_repository.theme(themeName));
        const State state = m_lines == Lines::CarryState ? stateBefore(line) : State();
        m_runs.clear();
        highlightLine(m_lineAt(line), state);
        return m_runs;
    }

private:
    State stateBefore(int line)
    {
        for (auto known = static_cast<int>(m_states.size()); known <= line; ++known) {
            m_runs.clear();
            m_states.push_back(highlightLine(m_lineAt(known - 1), m_states.back()));
        }
        return m_states[line];
    }

    void applyFormat(int offset, int length, const Format& format) override
    {
        m_runs.push_back({offset, length, format.textColor(theme()).rgb()});
    }

    const Repository& m_repository;
    Lines m_lines;
    LineAt m_lineAt;
    /// At the start of each line, as far down as was asked for.
    std::vector<State> m_states{State()};
    std::vector<ColoredRun> m_runs;
};

class HighlightingPlugin final : public QObject, public Highlighting
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "dev.asmheat.Highlighting")
    Q_INTERFACES(asmheat::Highlighting)

public:
    // The application owns it, so that it goes while Qt is still there.
    HighlightingPlugin()
        : QObject(QCoreApplication::instance())
    {
    }

    std::vector<ThemeTitle> themeTitles() const override
    {
        std::vector<ThemeTitle> titles;
        for (const auto all = m_repository.themes(); const Theme& each : all)
            titles.push_back({each.name(), each.translatedName()});
        return titles;
    }

    std::optional<BaseTheme> theme(const QString& name) const override
    {
        const Theme found = m_repository.theme(name);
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

    std::unique_ptr<Highlighter> forLog(Highlighter::LineAt lineAt) const override
    {
        return std::make_unique<DefinedHighlighter>(m_repository,
                                                    m_repository.definitionForName(QStringLiteral("JMH perfasm Log")),
                                                    DefinedHighlighter::Lines::StandAlone, std::move(lineAt));
    }

    std::unique_ptr<Highlighter> forSource(const QString& fileName, Highlighter::LineAt lineAt) const override
    {
        return std::make_unique<DefinedHighlighter>(m_repository, m_repository.definitionForFileName(fileName),
                                                    DefinedHighlighter::Lines::CarryState, std::move(lineAt));
    }

private:
    Repository m_repository;
};

} // namespace

} // namespace asmheat

#include "highlighting_plugin.moc"
