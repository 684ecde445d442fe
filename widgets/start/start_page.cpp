#include "widgets/start/start_page.h"

#include "core/support/text.h"
#include "widgets/common/focus.h"
#include "widgets/common/plain_label.h"
#include "widgets/paint/appearance.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>

namespace asmheat {

namespace {

QLabel* paragraph(const QString& text, PlainLabel::Tone tone = PlainLabel::Tone::Normal)
{
    auto* label = new PlainLabel(tone);
    label->setText(text);
    label->setWordWrap(true);
    return label;
}

QLayout* heading()
{
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(u":/icons/asmheat.svg"_s).pixmap(56));
    QLabel* name = paragraph(u"asmheat"_s);
    QFont large;
    large.setPointSizeF(QFontInfo(large).pointSizeF() * 2);
    large.setBold(true);
    name->setFont(large);

    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(name);
    words->addWidget(
        paragraph(StartPage::tr("See where the time of your Java goes, and why."), PlainLabel::Tone::Muted));
    auto* line = new QHBoxLayout;
    line->setSpacing(14);
    line->addWidget(icon);
    line->addLayout(words, 1);
    return line;
}

QWidget* commandField()
{
    auto* field = new QLineEdit(u"asmheat record target/benchmarks.jar MyBenchmark"_s);
    field->setReadOnly(true);
    field->setAcceptDrops(false);
    field->setFocusPolicy(Qt::ClickFocus);
    field->setFont(codeFont());
    field->setTextMargins(6, 6, 6, 6);
    field->setAccessibleName(StartPage::tr("The command that records a log"));
    return field;
}

} // namespace

StartPage::StartPage(const QStringList& recentFiles, QWidget* parent)
    : QWidget(parent)
{
    auto* open = new QPushButton(tr("Open a log…"));
    auto* example = new QPushButton(tr("Open the example"));
    connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
    connect(example, &QPushButton::clicked, this, &StartPage::exampleRequested);
    auto* record = new QPushButton(tr("Record…"));
    connect(record, &QPushButton::clicked, this, &StartPage::recordRequested);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {record, open, example}) {
        button->setMinimumSize(button->sizeHint() + QSize(24, 8));
        button->setAutoDefault(true);
        buttons->addWidget(button);
    }
    buttons->addSpacing(6);
    buttons->addWidget(paragraph(tr("or drop or paste a log"), PlainLabel::Tone::Muted), 1);

    auto* column = new QWidget;
    column->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 76);
    auto* content = new QVBoxLayout(column);
    content->setSpacing(8);
    content->addLayout(heading());
    content->addSpacing(16);
    content->addLayout(buttons);
    content->addSpacing(16);
    content->addWidget(paragraph(tr("Record from a terminal"), PlainLabel::Tone::Strong));
    content->addWidget(commandField());
    content->addWidget(paragraph(
        tr("Recording needs Linux and a JDK. A JFR file, or the output of JMH's -prof perfasm, opens here too."),
        PlainLabel::Tone::Muted));
    content->addSpacing(16);
    if (!recentFiles.isEmpty())
        content->addLayout(recentList(recentFiles));

    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(this);
    layout->addStretch(2);
    auto* centred = new QHBoxLayout;
    centred->addStretch();
    centred->addWidget(column);
    centred->addStretch();
    layout->addLayout(centred);
    layout->addStretch(3);
    passFocus(*this, open);
}

QLayout* StartPage::recentList(const QStringList& paths)
{
    constexpr qsizetype mostShown = 5;
    auto* list = new QVBoxLayout;
    list->setSpacing(0);
    list->addWidget(paragraph(tr("Recent logs"), PlainLabel::Tone::Strong));
    for (const auto all = paths.first(std::min(paths.size(), mostShown)); const QString& path : all) {
        const QString shown = fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideLeft,
                                                       fontMetrics().horizontalAdvance(u'0') * 70);
        auto* link = new QLabel(u"<a href='open' style='text-decoration:none'>%1</a>"_s.arg(shown.toHtmlEscaped()));
        link->setMinimumHeight(fontMetrics().height() + 8);
        link->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        connect(link, &QLabel::linkActivated, this, [this, path] { Q_EMIT fileRequested(path); });
        list->addWidget(link);
    }
    return list;
}

} // namespace asmheat
