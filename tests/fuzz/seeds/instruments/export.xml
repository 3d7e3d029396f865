<?xml version="1.0"?>
<trace-query-result>
<node><schema name="time-profile"/><row><sample-time id="1">0</sample-time><thread id="2" fmt="Main Thread 0x7 (app, pid: 7)"><tid>7</tid></thread><weight id="3">3</weight><backtrace id="7"><frame id="4" name="lex"></frame><frame id="5" name="parse"></frame><frame id="6" name="main"></frame></backtrace></row>
<row><sample-time id="8">1000</sample-time><thread ref="2"/><weight id="9">1</weight><backtrace id="10"><frame ref="5"/><frame ref="6"/></backtrace></row>
<row><sample-time id="11">2000</sample-time><thread ref="2"/><weight id="12">2</weight><backtrace id="14"><frame id="13" name="draw"></frame><frame ref="6"/></backtrace></row>
</node></trace-query-result>
