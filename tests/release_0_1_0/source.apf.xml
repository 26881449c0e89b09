<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="-" SOURCE="newswire" TYPE="text">
<document DOCID="c">
<timex2 ID="c-T1" VAL="2004-09-13">
 <timex2_mention ID="c-T1-1"><extent><charseq START="29" END="54">luned&amp;igrave; 13 settembre</charseq></extent></timex2_mention>
</timex2>
</document>
</source_file>
