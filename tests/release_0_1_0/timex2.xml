<?xml version="1.0" encoding="UTF-8"?>
<DOCS>
<DOC ID="1" DATE="2004-09-07"><TEXT>La sagra, nata <TIMEX2 VAL="2001">tre anni fa</TIMEX2>, andrà <TIMEX2 VAL="2004-09-10">dal 10</TIMEX2> <TIMEX2 VAL="2004-09-12">al 12 settembre</TIMEX2>.&#13;
R&amp;S &lt;paga&gt; <TIMEX2 VAL="XXXX-WXX-1" SET="YES">ogni lunedì</TIMEX2>.</TEXT></DOC>
<DOC ID="b 2"><TEXT><TIMEX2 VAL="P2Y" ANCHOR_VAL="XXXX" ANCHOR_DIR="ENDING">Negli ultimi due anni</TIMEX2>, fino <TIMEX2 VAL="1999" MOD="END">alla fine del 1999</TIMEX2>.</TEXT></DOC>
</DOCS>
