<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="sample20230906_id2.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="sample20230906_id2">
<timex2 ID="sample20230906_id2-T1" VAL="2023-09-13">
 <timex2_mention ID="sample20230906_id2-T1-1"><extent><charseq START="16" END="34">mercoledì 13</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T2" VAL="2023-W37">
 <timex2_mention ID="sample20230906_id2-T2-1"><extent><charseq START="105" END="117">una settimana</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T3">
 <timex2_mention ID="sample20230906_id2-T3-1"><extent><charseq START="156" END="179">Il nuovo anno scolastico</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T4" VAL="2022">
 <timex2_mention ID="sample20230906_id2-T4-1"><extent><charseq START="255" END="270">dell'anno scorso</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T5" VAL="2023-09" MOD="END">
 <timex2_mention ID="sample20230906_id2-T5-1"><extent><charseq START="334" END="342">fine mese</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T6" VAL="P2Y" ANCHOR_VAL="2023" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20230906_id2-T6-1"><extent><charseq START="422" END="439">due anni di lavori</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T7" VAL="2023-10-02">
 <timex2_mention ID="sample20230906_id2-T7-1"><extent><charseq START="496" END="507">il 2 ottobre</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T8" VAL="P1M" SET="YES">
 <timex2_mention ID="sample20230906_id2-T8-1"><extent><charseq START="548" END="554">al mese</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T9" VAL="P6Y" ANCHOR_VAL="2023" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20230906_id2-T9-1"><extent><charseq START="577" END="586">i sei anni</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T10" VAL="PRESENT_REF" ANCHOR_VAL="2023-09-06" ANCHOR_DIR="AS_OF">
 <timex2_mention ID="sample20230906_id2-T10-1"><extent><charseq START="625" END="630">Finora</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T11" VAL="2023-09-08">
 <timex2_mention ID="sample20230906_id2-T11-1"><extent><charseq START="704" END="717">venerdì</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T12" VAL="2023-12-23">
 <timex2_mention ID="sample20230906_id2-T12-1"><extent><charseq START="793" END="807">dal 23 dicembre</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T13" VAL="2024-01-06">
 <timex2_mention ID="sample20230906_id2-T13-1"><extent><charseq START="809" END="820">al 6 gennaio</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20230906_id2-T14" VAL="2024-06-08">
 <timex2_mention ID="sample20230906_id2-T14-1"><extent><charseq START="837" END="851">l'8 giugno 2024</charseq></extent></timex2_mention>
</timex2>
</document>
</source_file>
