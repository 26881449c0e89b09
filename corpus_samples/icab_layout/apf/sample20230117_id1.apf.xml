<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="sample20230117_id1.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="sample20230117_id1">
<timex2 ID="sample20230117_id1-T1" VAL="PT5M" MOD="LESS_THAN">
 <timex2_mention ID="sample20230117_id1-T1-1"><extent><charseq START="113" END="133">meno di cinque minuti</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T2" VAL="2023-01-15TNI">
 <timex2_mention ID="sample20230117_id1-T2-1"><extent><charseq START="156" END="188">nella notte tra domenica e lunedì</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T3" VAL="2023-01-15">
 <timex2_mention ID="sample20230117_id1-T3-1"><extent><charseq START="172" END="179">domenica</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T4" VAL="2023-01-16">
 <timex2_mention ID="sample20230117_id1-T4-1"><extent><charseq START="183" END="188">lunedì</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T5" VAL="2023-01-16T03:20" MOD="APPROX">
 <timex2_mention ID="sample20230117_id1-T5-1"><extent><charseq START="264" END="280">intorno alle 3.20</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T6" VAL="P52Y" ANCHOR_VAL="2023" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20230117_id1-T6-1"><extent><charseq START="402" END="408">52 anni</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T7" VAL="2023-01-16TMO">
 <timex2_mention ID="sample20230117_id1-T7-1"><extent><charseq START="434" END="445">ieri mattina</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T8" VAL="2022-10">
 <timex2_mention ID="sample20230117_id1-T8-1"><extent><charseq START="472" END="488">lo scorso ottobre</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T9" VAL="PXM" ANCHOR_VAL="2023-01" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20230117_id1-T9-1"><extent><charseq START="506" END="509">mesi</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T10" VAL="XXXX-XX-XXTNI">
 <timex2_mention ID="sample20230117_id1-T10-1"><extent><charseq START="554" END="558">notte</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T11" VAL="PRESENT_REF" ANCHOR_VAL="2023-01-17" ANCHOR_DIR="AS_OF">
 <timex2_mention ID="sample20230117_id1-T11-1"><extent><charseq START="606" END="608">ora</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230117_id1-T12" VAL="2023-01-19">
 <timex2_mention ID="sample20230117_id1-T12-1"><extent><charseq START="747" END="753">giovedì</charseq></extent></timex2_mention>
</timex2>
</document>
</source_file>
