<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="-" SOURCE="newswire" TYPE="text">
<document DOCID="1">
<timex2 ID="1-T1" VAL="2001">
 <timex2_mention ID="1-T1-1"><extent><charseq START="15" END="25">tre anni fa</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="1-T2" VAL="2004-09-10">
 <timex2_mention ID="1-T2-1"><extent><charseq START="34" END="39">dal 10</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="1-T3" VAL="2004-09-12">
 <timex2_mention ID="1-T3-1"><extent><charseq START="41" END="55">al 12 settembre</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="1-T4" VAL="XXXX-WXX-1" SET="YES">
 <timex2_mention ID="1-T4-1"><extent><charseq START="70" END="80">ogni lunedì</charseq></extent></timex2_mention>
</timex2>
</document>
<document DOCID="b 2">
<timex2 ID="b 2-T1" VAL="P2Y" ANCHOR_VAL="XXXX" ANCHOR_DIR="ENDING">
 <timex2_mention ID="b 2-T1-1"><extent><charseq START="0" END="20">Negli ultimi due anni</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="b 2-T2" VAL="1999" MOD="END">
 <timex2_mention ID="b 2-T2-1"><extent><charseq START="28" END="45">alla fine del 1999</charseq></extent></timex2_mention>
</timex2>
</document>
</source_file>
