#include "widgets/source/source_pane.h"

#include "core/profile/source_places.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "widgets/common/explanation_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/plain_label.h"
#include "widgets/source/source_view.h"
#include "widgets/state/selection.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QMenu>
#include <QScopedValueRollback>
#include <QStackedWidget>
#include <QToolButton>

#include <utility>

namespace asmheat {

SourcePane::SourcePane(Selection& selection, ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_options(options)
    , m_frames(new QComboBox)
    , m_doubt(new MessageBar(MessageBar::Kind::Notice))
    , m_view(new SourceView(options))
    , m_explanation(new ExplanationView)
    , m_stack(new QStackedWidget)
{
    m_frames->setAccessibleName(tr("Frame of the inline stack"));
    m_frames->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* places = new QToolButton;
    places->setText(tr("Folders…"));
    m_stack->addWidget(m_view);
    m_stack->addWidget(m_explanation);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 4, 8, 4);
    top->setSpacing(6);
    top->addWidget(m_frames, 1);
    top->addWidget(places);
    auto* layout = flushLayout(*this);
    layout->addLayout(top);
    layout->addWidget(m_doubt);
    layout->addWidget(m_stack, 1);

    connect(places, &QToolButton::clicked, this, &SourcePane::editPlaces);
    connect(&selection, &Selection::cursorChanged, this, &SourcePane::followCursor);
    connect(&options, &ViewOptions::contentChanged, this, &SourcePane::followCursor);
    connect(&selection, &Selection::placeChanged, this, [this] {
        if (!m_listing && m_fork.log && m_fork.log != m_selection.place().log)
            followCursor();
    });
    connect(m_frames, &QComboBox::activated, this, &SourcePane::showFrame);
    connect(m_view, &RowView::selectionChanged, this, &SourcePane::emphasiseLine);
}

void SourcePane::step(Direction direction)
{
    m_frames->setCurrentIndex(
        std::max(0, std::min(m_frames->currentIndex() + static_cast<int>(direction), m_frames->count() - 1)));
    showFrame();
}

void SourcePane::showLine(const ForkRef& fork, const JavaLine& line)
{
    const Cursor& cursor = m_selection.cursor();
    const auto frames = cursor.listing && cursor.listing->fork() == fork
                            ? cursor.listing->inlining().framesOf(cursor.current)
                            : std::span<const Frame>();
    const auto own = indexOf(frames, line, [](const Frame& frame) { return JavaLine{frame.method, frame.line}; });
    if (own && m_frames->count() == countOf(frames) && m_listing) {
        m_frames->setCurrentIndex(*own);
        showFrame();
        return;
    }
    m_frames->clear();
    m_frames->addItems(inlineStackOf(std::array{Frame{line.method, {}, line.line}}));
    m_listing = nullptr;
    load(fork, line);
}

void SourcePane::showEvent(QShowEvent* /*event*/)
{
    // A file may have been saved or put in place since.
    m_files.clear();
    followCursor();
}

void SourcePane::hideEvent(QHideEvent* /*event*/)
{
    if (isHidden())
        m_selection.emphasise({});
}

void SourcePane::editPlaces()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [this](const QString& place) {
        QStringList places = m_options.preferences().sourcePlaces + QStringList{place};
        places.removeAll(QString());
        places.removeDuplicates();
        m_options.set(&Preferences::sourcePlaces, places);
    };
    menu->addAction(tr("Add a &folder…"), this,
                    [this, add] { add(QFileDialog::getExistingDirectory(this, tr("Source Folder"))); });
    menu->addAction(tr("Add an &archive…"), this, [this, add] {
        add(QFileDialog::getOpenFileName(this, tr("Source Archive"), {}, tr("Archives (*.zip *.jar)")));
    });
    menu->addSeparator();
    for (const QString& place : m_options.preferences().sourcePlaces) {
        menu->addAction(tr("Forget %1").arg(withoutMnemonics(place)), this, [this, place] {
            QStringList places = m_options.preferences().sourcePlaces;
            places.removeAll(place);
            m_options.set(&Preferences::sourcePlaces, places);
        });
    }
    menu->popup(m_frames->mapToGlobal(m_frames->rect().bottomRight()));
}

void SourcePane::followCursor()
{
    const Cursor& cursor = m_selection.cursor();
    m_frames->clear();
    if (!isVisible() || !cursor.listing) {
        m_job.cancel();
        m_listing = nullptr;
        m_fork = {};
        m_view->setFile(nullptr);
        m_view->setLines({}, {});
        m_doubt->setMessage({});
        m_stack->setCurrentWidget(m_view);
        return;
    }
    const auto frames = cursor.listing->inlining().framesOf(cursor.current);
    m_frames->addItems(inlineStackOf(frames));
    m_listing = cursor.listing;
    // A line that the user chose stays in view, whatever is inlined into it.
    const auto chosen = indexWhere(frames, [this](const Frame& frame) {
        return frame.line == m_view->currentRow() + 1 && frame.method.sourceStem() == m_stem;
    });
    if (m_isFollowing && chosen)
        m_frames->setCurrentIndex(*chosen);
    else
        showFrame();
}

void SourcePane::showFrame()
{
    if (!m_listing)
        return;
    if (m_frames->count() == 0) {
        m_job.cancel();
        explain({tr("No comment says which Java code this instruction is from.")});
        return;
    }
    const Frame frame = m_listing->inlining().framesOf(m_selection.cursor().current)[m_frames->currentIndex()];
    load(m_listing->fork(), {frame.method, frame.line});
}

void SourcePane::load(const ForkRef& fork, const JavaLine& line)
{
    m_job.cancel();
    const QStringList places = m_options.preferences().sourcePlaces;
    const bool isOtherLog = std::exchange(m_log, fork.log).lock() != fork.log;
    if (std::exchange(m_places, places) != places || isOtherLog)
        m_files.clear();
    const QString stem = line.method.sourceStem();
    if (m_fork != fork || m_stem != stem) {
        m_view->setFile(nullptr);
        m_view->setLines(fork, linesOf(profileOf(fork).attribution, stem));
    }
    m_fork = fork;
    m_stem = stem;
    if (const auto known = m_files.find(stem); known != m_files.end()) {
        showFile(known->second, line.line.value_or(1));
        return;
    }
    m_job.start(
        [fork, method = line.method, places](const Job::Handle& handle) {
            return sourceOf(fork, method, places, handle.progress()).transform([](SourceFile file) {
                return std::make_shared<const SourceFile>(std::move(file));
            });
        },
        [this, stem, number = line.line.value_or(1)](const Result<std::shared_ptr<const SourceFile>>& file) {
            m_files.insert_or_assign(stem, file);
            showFile(file, number);
        });
}

void SourcePane::showFile(const Result<std::shared_ptr<const SourceFile>>& file, int line)
{
    if (!file) {
        explain({printable(file.error().cause),
                 printable(file.error().remedy) + tr(" Add a folder or archive with the button above.")});
        return;
    }
    const QString name = printable(QFileInfo((*file)->name).fileName());
    if (const auto& lines = m_view->lines(); !lines.empty() && lines.rbegin()->first > (*file)->lines.size()) {
        explain({tr("%1 is not the text that ran: the log names line %2, and the file ends before it.")
                     .arg(name, QString::number(lines.rbegin()->first)),
                 tr("Record again, or add the folder of that version with the button above.")});
        return;
    }
    // In the order of `SourceDoubt`.
    const std::array doubts{
        QString(), tr("%1 is newer than what ran. If it was edited, the heat may be on the wrong lines.").arg(name),
        tr("Several files could be %1, and they differ. This is %2.").arg(name, printable((*file)->name))};
    m_doubt->setMessage(doubts.at(std::to_underlying((*file)->doubt)));
    const QScopedValueRollback following(m_isFollowing, true);
    m_stack->setCurrentWidget(m_view);
    m_frames->setToolTip(plainToolTip((*file)->name));
    m_view->setFile(*file);
    m_view->setCurrentRow(line - 1, RowView::Reveal::Centred);
}

void SourcePane::explain(const Explanation& explanation)
{
    m_doubt->setMessage({});
    m_explanation->setExplanation(explanation);
    m_stack->setCurrentWidget(m_explanation);
}

void SourcePane::emphasiseLine()
{
    if (m_isFollowing || !m_listing)
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const IndexRange rows = m_view->selectedRows();
    std::vector<bool> instructions;
    for (const int index : m_listing->compilation().all().indices()) {
        instructions.push_back(std::ranges::any_of(m_listing->inlining().framesOf(index), [&](const Frame& frame) {
            return rows.contains(frame.line.value_or(0) - 1) && frame.method.sourceStem() == m_stem;
        }));
    }
    if (!std::ranges::contains(instructions, true))
        instructions.clear();
    m_selection.emphasise(std::move(instructions));
}

} // namespace asmheat
