{# The text of a Word file: one macro for each kind of block, as in blocks.html. #}

{% macro properties(look) %}{% if look %}<w:rPr>{{ look | safe }}</w:rPr>{% endif %}{% endmacro %}

{% macro run(text, look="") %}
<w:r>{{ properties(look) }}
{% for line in text.split("\n") %}{% if not loop.first %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ line }}</w:t>{% endfor %}
</w:r>
{% endmacro %}

{% macro field_mark(kind, look="") %}
<w:r>{{ properties(look) }}<w:fldChar w:fldCharType="{{ kind }}"/></w:r>
{% endmacro %}

{% macro field_start(code, look="") %}
{{ field_mark("begin", look) }}
<w:r>{{ properties(look) }}<w:instrText xml:space="preserve"> {{ code }} </w:instrText></w:r>
{{ field_mark("separate", look) }}
{% endmacro %}

{# A field holds its present value, so Word has nothing to ask when it opens the file. #}
{% macro field(code, value, look="") %}
{{ field_start(code ~ " \\* MERGEFORMAT", look) }}{{ run(value, look) }}{{ field_mark("end", look) }}
{% endmacro %}

{% macro bookmark(key) %}
<w:bookmarkStart w:id="{{ bookmarks[key] }}" w:name="_Ref{{ bookmarks[key] }}"/>
{{ caller() }}
<w:bookmarkEnd w:id="{{ bookmarks[key] }}"/>
{% endmacro %}

{% macro spans(runs, look="") %}
{% for kind, text, target in runs %}
{% if kind == "ref" %}
{{ field("REF _Ref%d %s\\h" % (bookmarks[target], "\\r " if kinds[target] == "Section" else ""), text, look) }}
{% elif kind == "power" %}
{{ run(text, look ~ '<w:vertAlign w:val="superscript"/>') }}
{% else %}
{{ run(text, look ~ ("<w:i/>" if kind in ("name", "symbol") else "")) }}
{% endif %}
{% endfor %}
{% endmacro %}

{% macro sentences(texts) %}
{% for text in texts %}{{ spans(setter.spans(text)) }}{{ "" if loop.last else run(" ") }}{% endfor %}
{% endmacro %}

{% macro paragraph(name, content, keeps=false, more="") %}
<w:p>
<w:pPr><w:pStyle w:val="{{ style[name] }}"/>{% if keeps %}<w:keepNext/>{% endif %}{{ more | safe }}</w:pPr>
{{ content }}
</w:p>
{% endmacro %}

{% macro marker(list, depth) %}<w:numPr><w:ilvl w:val="{{ depth }}"/><w:numId w:val="{{ list }}"/></w:numPr>{% endmacro %}

{# A template's styles may pass on numbers and indents that these paragraphs must not have. #}
{% set flush = '<w:ind w:left="0" w:firstLine="0"/>' | safe %}
{% set unnumbered = marker(0, 0) + flush %}

{% macro points(items) %}
{% for item in items %}{{ paragraph("ListItem", sentences([item]), more=marker(bullets, 0)) }}{% endfor %}
{% endmacro %}

{% macro prose(runs) %}
{% for part in runs %}
{% set look %}
{% if part.is_code or part.link %}<w:rStyle w:val="{{ style.Hyperlink if part.link else style.InlineCode }}"/>{% endif %}
{% if part.is_strong %}<w:b/>{% endif %}{% if part.is_italic %}<w:i/>{% endif %}
{% endset %}
{% if part.link %}
<w:hyperlink r:id="{{ file.new_link(part.link) }}">{{ run(part.text, look) }}</w:hyperlink>
{% else %}
{{ run(part.text, look) }}
{% endif %}
{% endfor %}
{% endmacro %}

{% macro listing(block, depth) %}
{% set list = bullets if block.start is none else file.new_list("numbers", block.start) %}
{% for item in block.items %}
{% set has_text = item and item[0] | kind == "Prose" %}
{{ paragraph("ListItem", prose(item[0].runs) if has_text else "", more=marker(list, depth)) }}
{{ blocks(item[1:] if has_text else item, "ListItem", depth + 1) }}
{% endfor %}
{% endmacro %}

{% macro caption(label, block, keeps) %}
{% set content %}
{% if block.key in setter.numbers %}
{{ run(label ~ " ", "<w:b/>") }}
{% call bookmark(block.key) %}{{ field("SEQ %s \\* ARABIC" % label, setter.numbers[block.key], "<w:b/>") }}{% endcall %}
{{ run(". ", "<w:b/>") }}
{% endif %}
{{ sentences(block.caption) }}
{% endset %}
{{ paragraph("Caption", content, keeps, '<w:jc w:val="center"/>' if setter.is_brief(block.caption) else "") }}
{% endmacro %}

{% macro table(block) %}
{{ caption(labels.table, block, true) }}
{% set parts = setter.parts(block, true, table_room) %}
{% for rows in parts %}
{% set widths = grid(rows) %}
{% set is_short = setter.is_short(rows[1:]) %}
{% set joins_next = not loop.last and setter.is_on_one_page(parts) %}
<w:tbl>
<w:tblPr>
<w:tblStyle w:val="{{ style.ReportTable }}"/>
<w:tblW w:w="{{ widths | sum }}" w:type="dxa"/>
<w:jc w:val="center"/>
<w:tblLook w:val="0620"/>
</w:tblPr>
<w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
{% for row in rows %}
{% set is_header = loop.first %}
{# A table that runs on leaves at least three rows on each page. #}
{% set keeps = joins_next or not loop.last and (is_short or loop.index <= 3 or loop.revindex <= 3) %}
<w:tr>
<w:trPr><w:cantSplit/>{% if is_header %}<w:tblHeader/>{% endif %}</w:trPr>
{% for cell in row %}
<w:tc>
<w:tcPr><w:tcW w:w="{{ widths[loop.index0] }}" w:type="dxa"/>{% if is_header %}<w:vAlign w:val="bottom"/>{% endif %}</w:tcPr>
{{ paragraph(
  "TableNumber" if "number" in cell.kind else "TableText",
  spans(cell.spans, "<w:b/>" if cell.strong else ""),
  keeps,
  '<w:ind w:right="%d"/>' % (180 * cell.pad) if cell.pad else "",
) }}
</w:tc>
{% endfor %}
</w:tr>
{% endfor %}
</w:tbl>
{{ paragraph("AfterTable", "", joins_next) }}
{% endfor %}
{% endmacro %}

{% macro figure(block, highest=tallest) %}
{% set content %}
{% for width, height in fitted(highest, block) %}
{% set id, name = next_id(), block.names[loop.index0] %}
{% set size %}cx="{{ (12700 * width) | int }}" cy="{{ (12700 * height) | int }}"{% endset %}
{{ "" if loop.first else run("  ") }}
<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0">
<wp:extent {{ size }}/>
<wp:docPr id="{{ id }}" name="{{ name }}" descr="{{ plain(block.panels[loop.index0].alt) }}"/>
<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="{{ id }}" name="{{ name }}.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="{{ file.new_picture(name) }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{ size }}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>
</pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r>
{% endfor %}
{% endset %}
{{ paragraph("Figure", content, true) }}
{{ caption(labels.figure, block, false) }}
{% endmacro %}

{% macro blocks(items, text_style="BodyText", depth=0, heading="Heading1", precedes_checksum=false) %}
{% for block in items %}
{% set kind = block | kind %}
{# The versions and checksums take what precedes them along to a new page. #}
{% set clings = precedes_checksum if loop.last else loop.nextitem.key | default == "provenance" %}
{% set keeps = clings or not loop.last and loop.nextitem | kind in ("Bullets", "DisplayMath", "Equation", "Code") %}
{% if kind == "Paragraph" %}
{{ paragraph("BodyText", sentences(block.sentences), keeps) }}
{% elif kind == "Bullets" %}
{{ points(block.items) }}
{% elif kind == "Prose" %}
{{ paragraph(text_style, prose(block.runs), more='<w:ind w:left="%d"/>' % (360 * depth) if depth else "") }}
{% elif kind == "Listing" %}
{{ listing(block, depth) }}
{% elif kind == "Quotation" %}
{{ blocks(block.blocks, "Quote", depth) }}
{% elif kind == "Table" %}
{{ table(block) }}
{% elif kind == "Figure" %}
{{ figure(block) }}
{% elif kind == "DisplayMath" %}
{{ paragraph("Equation", formula(block.latex) | safe) }}
{% elif kind == "Equation" %}
{% for line in equation(block) %}{{ paragraph("Equation", line | safe, not loop.last) }}{% endfor %}
{% elif kind == "Code" %}
{{ paragraph("SourceCode", run(block.text.rstrip()), clings, "<w:keepLines/>" if setter.is_short(block.text.splitlines()) else "") }}
{% else %}
{% set title %}{% call bookmark(block.key) %}{{ sentences([block.title]) }}{% endcall %}{% endset %}
{{ paragraph(heading, title) }}
{{ blocks(block.blocks, heading="Heading2", precedes_checksum=clings) }}
{% endif %}
{% endfor %}
{% endmacro %}

{# Only Word knows on which pages the sections fall, and adds them when the table is updated. #}
{% macro contents() %}
<w:sdt>
<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/><w:docPartUnique/></w:docPartObj></w:sdtPr>
<w:sdtContent>
{# LibreOffice would leave this heading alone at the foot of a full first page. #}
{% set new_page = ("<w:pageBreakBefore/>" if document.figure else "") | safe %}
{{ paragraph("TOCHeading", run(labels.contents), true, new_page + unnumbered) }}
{% for section in sections %}
{% set content %}
{{ field_start('TOC \\o "1-1" \\h \\z') if loop.first }}
<w:hyperlink w:anchor="_Ref{{ bookmarks[section.key] }}">
{{ run(setter.numbers[section.key]) }}<w:r><w:tab/></w:r>{{ sentences([section.title]) }}
</w:hyperlink>
{{ field_mark("end") if loop.last }}
{% endset %}
{% set tabs %}<w:tabs><w:tab w:val="left" w:pos="400"/><w:tab w:val="right" w:leader="dot" w:pos="{{ (20 * file.text_width) | int }}"/></w:tabs>{% endset %}
{{ paragraph("TOC1", content, not loop.last, tabs + flush) }}
{% endfor %}
</w:sdtContent>
</w:sdt>
{% endmacro %}

<w:body
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
  xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
{{ paragraph("Title", run(title)) }}
{{ paragraph("Subtitle", run(subtitle)) if subtitle }}
{{ paragraph("Author", run(author)) if author }}
{{ paragraph("Author", run(date)) }}
{% if summary %}
{{ paragraph("SummaryHeading", run(labels.summary), true, unnumbered) }}
{{ points(summary) }}
{{ blocks(document.remarks) }}
{% endif %}
{{ figure(document.figure, [tallest, overview_height] | min) if document.figure }}
{{ contents() if document.has_contents }}
{{ blocks(sections) }}
</w:body>
