<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="sample20240819_id4.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="sample20240819_id4">
<timex2 ID="sample20240819_id4-T1" VAL="2024-08-15">
 <timex2_mention ID="sample20240819_id4-T1-1"><extent><charseq START="45" END="54">Ferragosto</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T2" VAL="2024-08-18TMO">
 <timex2_mention ID="sample20240819_id4-T2-1"><extent><charseq START="75" END="90">all'alba di ieri</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T3" VAL="P67Y" ANCHOR_VAL="2024" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20240819_id4-T3-1"><extent><charseq START="111" END="119">il 67enne</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T4" VAL="2024-08-15">
 <timex2_mention ID="sample20240819_id4-T4-1"><extent><charseq START="178" END="191">giovedì</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T5" VAL="2024-08-15T07:00">
 <timex2_mention ID="sample20240819_id4-T5-1"><extent><charseq START="193" END="210">alle 7 del mattino</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T6" VAL="2024-08-15TEV">
 <timex2_mention ID="sample20240819_id4-T6-1"><extent><charseq START="254" END="264">Quella sera</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T7" VAL="2024-08-16">
 <timex2_mention ID="sample20240819_id4-T7-1"><extent><charseq START="374" END="387">Venerdì</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T8" VAL="2024-08-17">
 <timex2_mention ID="sample20240819_id4-T8-1"><extent><charseq START="434" END="453">il giorno successivo</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T9" VAL="P3NI">
 <timex2_mention ID="sample20240819_id4-T9-1"><extent><charseq START="590" END="598">tre notti</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T10" VAL="PRESENT_REF" ANCHOR_VAL="2024-08-19" ANCHOR_DIR="AS_OF">
 <timex2_mention ID="sample20240819_id4-T10-1"><extent><charseq START="633" END="635">Ora</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T11" VAL="FUTURE_REF" ANCHOR_VAL="2024-08-19" ANCHOR_DIR="AFTER">
 <timex2_mention ID="sample20240819_id4-T11-1"><extent><charseq START="707" END="720">qualche giorno</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T12" VAL="2024" MOD="START">
 <timex2_mention ID="sample20240819_id4-T12-1"><extent><charseq START="723" END="743">Dall'inizio dell'anno</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240819_id4-T13" VAL="2024-07">
 <timex2_mention ID="sample20240819_id4-T13-1"><extent><charseq START="825" END="842">nel mese di luglio</charseq></extent></timex2_mention>
</timex2>
</document>
</source_file>
