<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!-- No context outlives its line, so any line can be highlighted alone. -->
<language name="JMH perfasm Log" section="Assembler" version="1" kateversion="5.79" extensions="*.perfasm"
          author="The asmheat authors" license="MIT">
  <highlighting>
    <contexts>
      <context name="Line" attribute="Text" lineEndContext="#stay">
        <RegExpr attribute="Banner" String="\.{4}(\[.*\])?\.{4,}"/>
        <RegExpr attribute="Header" String="#(?: [A-Z][\w ]*:| JMH)" column="0" context="Value"/>
        <RegExpr attribute="Header" String="(?:Iteration +\d+:|Result\b|Secondary result|Hottest code regions)" column="0"/>
        <RegExpr attribute="Warning" String="(?:WARNING|ERROR):.*|&lt;(?:failure|forked VM failed|region is too big|no assembly).*"/>
        <RegExpr attribute="Heat" String="\b\d+[.,]\d+%(?=\s|$)"/>
        <RegExpr attribute="Address" String="\b0x[0-9a-f]+:(?=\s)" context="Mnemonic"/>
        <RegExpr attribute="Arrow" String="[│╭╰↘↗╵]+"/>
        <RegExpr attribute="Comment" String="(?&lt;!\S)(?:;|# ).*"/>
        <RegExpr attribute="Marker" String="\[/?[A-Z][\w ()]+\]$|&lt;total.*&gt;"/>
        <RegExpr attribute="Number" String="(?&lt;![\w.])\d+[.,]\d+(?![\w.])"/>
        <DetectIdentifier/>
      </context>
      <context name="Value" attribute="Text" lineEndContext="#pop"/>
      <context name="Mnemonic" attribute="Text" lineEndContext="#pop">
        <DetectSpaces/>
        <RegExpr attribute="Comment" String=";.*"/>
        <RegExpr attribute="Number" String="(?:[0-9a-f]{4}|[0-9a-f]{2})(?= |$)|\|"/>
        <RegExpr attribute="Mnemonic" String="(?:lock|rep\w*|data\d+|rex[.\w]*)\b"/>
        <RegExpr attribute="Jump" String="(?:j\w+|callq?|retq?|b|b\.\w+|blr?|br|[ct]bn?z)(?=\s|$)" context="#pop!Operands"/>
        <RegExpr attribute="Mnemonic" String="\S+" context="#pop!Operands"/>
      </context>
      <context name="Operands" attribute="Text" lineEndContext="#pop">
        <RegExpr attribute="Comment" String="(?:;|//|# ).*"/>
        <RegExpr attribute="Register"
                 String="%\w+|\b(?:[re]?(?:[abcd]x|[sd]i|[sbi]p)|[abcd][lh]|r\d+[dwb]?|[xyz]mm\d+|[xwvqdsk]\d+|[xw]zr)\b"/>
        <RegExpr attribute="Number" String="[$#]?-?(?:0x[0-9a-f]+|\d[0-9a-f]*h?)\b"/>
        <DetectIdentifier/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Header" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Banner" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Marker" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Warning" defStyleNum="dsWarning" spellChecking="false"/>
      <itemData name="Heat" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Arrow" defStyleNum="dsComment" spellChecking="false"/>
      <itemData name="Address" defStyleNum="dsComment" spellChecking="false"/>
      <itemData name="Mnemonic" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Jump" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Register" defStyleNum="dsOthers" spellChecking="false"/>
      <itemData name="Number" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="false"/>
    </itemDatas>
  </highlighting>
</language>
