<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="sample20240229_id3.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="sample20240229_id3">
<timex2 ID="sample20240229_id3-T1" VAL="P100Y" ANCHOR_VAL="2024" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20240229_id3-T1-1"><extent><charseq START="24" END="32">cent'anni</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T2" VAL="1924-02-29">
 <timex2_mention ID="sample20240229_id3-T2-1"><extent><charseq START="64" END="82">il 29 febbraio 1924</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T3" VAL="2024-02-29">
 <timex2_mention ID="sample20240229_id3-T3-1"><extent><charseq START="167" END="170">oggi</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T4" VAL="P6Y" ANCHOR_VAL="2024" ANCHOR_DIR="ENDING">
 <timex2_mention ID="sample20240229_id3-T4-1"><extent><charseq START="221" END="228">sei anni</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T5" VAL="1947-06">
 <timex2_mention ID="sample20240229_id3-T5-1"><extent><charseq START="327" END="345">nel giugno del 1947</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T6" VAL="1949">
 <timex2_mention ID="sample20240229_id3-T6-1"><extent><charseq START="348" END="360">Due anni dopo</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T7" VAL="196" MOD="END">
 <timex2_mention ID="sample20240229_id3-T7-1"><extent><charseq START="408" END="436">alla fine degli anni Sessanta</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T8" VAL="196">
 <timex2_mention ID="sample20240229_id3-T8-1"><extent><charseq START="440" END="448">All'epoca</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T9" VAL="XXXX-XX-XXTMO">
 <timex2_mention ID="sample20240229_id3-T9-1"><extent><charseq START="463" END="470">all'alba</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T10" VAL="2024-02-29TAF">
 <timex2_mention ID="sample20240229_id3-T10-1"><extent><charseq START="629" END="645">questo pomeriggio</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T11" VAL="2024-02-29T16:00">
 <timex2_mention ID="sample20240229_id3-T11-1"><extent><charseq START="648" END="659">alle quattro</charseq></extent></timex2_mention>
</timex2>
<timex2 ID="sample20240229_id3-T12" VAL="2028">
 <timex2_mention ID="sample20240229_id3-T12-1"><extent><charseq START="703" END="709">il 2028</charseq></extent></timex2_mention>
</timex2>
</document>
</source_file>
