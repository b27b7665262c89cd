# --time-trace writes JSON with the phases and their tasks.
gild_only
bare_start
$LD start.o --thread-count=2 --time-trace=trace.json -o prog
expect_output True python3 -c '
import json
events = json.load(open("trace.json"))["traceEvents"]
print({"resolve", "write", "write_block"} <= {event["name"] for event in events if event["ph"] == "X"})'
# A phase's critical path is part of its work, and less than all of it where there are many blocks to write.
compile large.s <<<'.data; .fill 16000000, 1, 1'
$LD start.o large.o --thread-count=2 --time-trace=trace.json -o prog
expect_output True python3 -c '
import json
write, = (event["args"] for event in json.load(open("trace.json"))["traceEvents"] if event["name"] == "write")
print(0 < write["critical path"] < write["work"])'

# As in lld, the option alone names the trace after the output, and takes no word that follows it.
cp start.o saved.o
$LD --time-trace start.o -o named
cmp start.o saved.o
expect_match traceEvents cat named.time-trace
