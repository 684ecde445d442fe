#include "widgets/log/log_page.h"

#include "core/support/text.h"
#include "core/wording/messages.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/log/log_view.h"
#include "widgets/log/message_list.h"

#include <utility>

namespace asmheat {

namespace {

/// Code from a saved log is shown in that.
std::pair<LogPtr, int> lineOf(const Selection& selection)
{
    const Place place = selection.place().resolved();
    const auto fork = place.forkRef();
    if (const Cursor& cursor = selection.cursor(); cursor.listing && cursor.listing->fork() == fork) {
        const Instruction& instruction = cursor.listing->compilation().instructions[cursor.current];
        return {instruction.isFromSavedLog ? fork->report().savedLog : place.log, instruction.line};
    }
    if (fork && place.region) {
        const Region& region = fork->report().regions[*place.region];
        return {region.isRecovered ? fork->report().savedLog : place.log, region.line};
    }
    if (fork && place.listedRegion)
        return {place.log, fork->report().hottestRegions.line + 1 + *place.listedRegion};
    if (fork)
        return {place.log, std::max(fork->fork().line, fork->report().line)};
    return {place.log, place.benchmark ? place.log->benchmarks[*place.benchmark].line : 1};
}

} // namespace

LogPage::LogPage(Selection& selection, ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_view(new LogView(options))
    , m_messages(new MessageList)
{
    auto* layout = flushLayout(*this);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_messages);
    passFocus(*this, m_view);

    connect(&selection, &Selection::placeChanged, this, &LogPage::followSelection);
    connect(&selection, &Selection::cursorChanged, this, &LogPage::followSelection);
    connect(m_messages, &QListWidget::currentRowChanged, this, &LogPage::goToMessage);
    connect(m_messages, &QListWidget::clicked, this, [this](const QModelIndex& index) { goToMessage(index.row()); });
}

void LogPage::goToFirstWarning()
{
    if (!m_log)
        return;
    const auto& messages = messagesOf(*m_log);
    const auto row = static_cast<int>(std::ranges::find(messages, Level::Warning, &Message::level) - messages.begin());
    m_messages->setCurrentRow(row);
    goToMessage(row);
}

void LogPage::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale)
        followSelection();
}

void LogPage::followSelection()
{
    m_isStale = !isVisible();
    // A hidden page does no work, but neither may it keep a closed log in memory.
    const LogPtr log = isVisible() || m_selection.place().log == m_log ? m_selection.place().log : nullptr;
    if (std::exchange(m_log, log) != log)
        m_messages->setMessages(log ? std::span(messagesOf(*log)) : std::span<const Message>());
    if (!isVisible() && log)
        return;
    const auto [shown, line] = log ? lineOf(m_selection) : std::pair(log, 1);
    m_view->showLine(shown, line);
}

void LogPage::goToMessage(int row)
{
    if (m_log && row >= 0 && row < countOf(messagesOf(*m_log)))
        m_view->showLine(m_log, messagesOf(*m_log)[row].line.value_or(1));
}

} // namespace asmheat
