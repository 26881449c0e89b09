"""SGML and XML: inline TIMEX2, TimeML, and stand-off APF."""
