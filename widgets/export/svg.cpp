#include "widgets/export/svg.h"

#include "core/support/text.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QXmlStreamReader>

namespace asmheat {

namespace {

QByteArray generatedSvg(const Picture& picture, const QString& title)
{
    QBuffer buffer;
    QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11);
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(picture.size.toSize());
    generator.setViewBox(QRectF({}, picture.size));
    generator.setTitle(title);
    generator.setDescription(u"Made with asmheat"_s);
    QPainter painter(&generator);
    picture.paint(painter, {{}, picture.size});
    painter.end();
    return buffer.data();
}

/// Qt names one family and places each run of text by its widths. A reader without it would get a serif font, in which
/// the runs overprint.
void writePortableText(QXmlStreamWriter& writer, const QXmlStreamAttributes& attributes, const QString& text,
                       const Appearance& appearance)
{
    const QStringView family = attributes.value("font-family");
    const bool isCode = family == appearance.codeFont.family() || family == QFontInfo(appearance.codeFont).family();
    QFont font = isCode ? appearance.codeFont : appearance.textFont;
    font.setPixelSize(attributes.value("font-size").toInt());
    font.setWeight(static_cast<QFont::Weight>(attributes.value("font-weight").toInt()));
    const QLatin1StringView fallbacks =
        isCode ? ", Menlo, Consolas, monospace"_L1 : ", Helvetica, Arial, sans-serif"_L1;

    writer.writeStartElement("text");
    for (const QXmlStreamAttribute& attribute : attributes) {
        if (attribute.name() != "font-family"_L1)
            writer.writeAttribute(attribute.qualifiedName(), attribute.value());
    }
    writer.writeAttribute("font-family", family.toString() + fallbacks);
    writer.writeAttribute("textLength", fixed(QFontMetricsF(font).horizontalAdvance(text), 2));
    writer.writeAttribute("lengthAdjust", "spacingAndGlyphs");
    writer.writeCharacters(text);
    writer.writeEndElement();
}

} // namespace

QByteArray svgOf(const Picture& picture, const QString& title, const Appearance& appearance)
{
    QXmlStreamReader reader(generatedSvg(picture, title));
    reader.setNamespaceProcessing(false);
    QByteArray svg;
    QXmlStreamWriter writer(&svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == "text"_L1) {
            const QXmlStreamAttributes attributes = reader.attributes();
            writePortableText(writer, attributes, reader.readElementText(), appearance);
        } else {
            writer.writeCurrentToken(reader);
        }
    }
    return svg;
}

} // namespace asmheat
