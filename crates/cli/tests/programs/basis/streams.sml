(* Streams over a program's own readers and writers. *)
fun show name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun quoted s = "\"" ^ String.toString s ^ "\""
fun maybe NONE = "NONE"
  | maybe (SOME s) = quoted s

structure S = TextIO.StreamIO

(* Gives the pieces in turn; an empty one is an end of stream. *)
fun source pieces =
  let
    val left = ref pieces
    fun readVec _ = case !left of [] => "" | piece :: rest => (left := rest; piece)
  in
    S.mkInstream
      (TextPrimIO.RD {name = "pieces", chunkSize = 16, readVec = SOME readVec, readArr = NONE,
                      readVecNB = NONE, readArrNB = NONE, block = NONE, canInput = NONE,
                      avail = fn () => NONE, getPos = NONE, setPos = NONE, endPos = NONE,
                      verifyPos = NONE, close = ignore, ioDesc = NONE}, "")
  end

(* Takes at most three characters at a time. *)
fun sink (text, mode) =
  let
    fun writeVec slice =
      let val n = Int.min (3, CharVectorSlice.length slice)
      in text := !text ^ CharVectorSlice.vector (CharVectorSlice.subslice (slice, 0, SOME n)); n end
  in
    S.mkOutstream
      (TextPrimIO.augmentWriter
         (TextPrimIO.WR {name = "text", chunkSize = 16, writeVec = SOME writeVec, writeArr = NONE,
                         writeVecNB = NONE, writeArrNB = NONE, block = NONE, canOutput = NONE,
                         getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE,
                         close = ignore, ioDesc = NONE}), mode)
  end

fun lines s = case S.inputLine s of SOME (line, rest) => quoted line ^ lines rest | NONE => ""
val s = source ["on", "e\ntw", "o\n", "three", "", "more"]
val () = show "lines across pieces" (fn () => lines s)
val () = show "again" (fn () => lines s)
val () = show "inputN" (fn () => quoted (#1 (S.inputN (s, 7))))
val () = show "past an end" (fn () => quoted (#1 (S.inputAll (#2 (S.inputAll s)))))
val () = show "negative count" (fn () => #1 (S.inputN (s, ~1)))
val () = show "unread input" (fn () =>
  let
    val s = source ["abc", "def", "ghi"]
    val (_, rest) = S.inputN (s, 1)
  in ignore (S.inputN (s, 4)); #2 (S.getReader rest) ^ " then " ^ #1 (S.inputAll rest) end)
val () = show "imperative end" (fn () =>
  let val s = TextIO.mkInstream (source ["a", "", "b"])
  in concat (List.tabulate (4, fn _ => maybe (Option.map str (TextIO.input1 s)))) end)
val () = show "scanStream" (fn () =>
  let
    val s = TextIO.openString " 12 x"
    fun next () = maybe (Option.map Int.toString (TextIO.scanStream (Int.scan StringCvt.DEC) s))
  in next () ^ next () ^ quoted (TextIO.inputAll s) end)

fun written mode f = let val text = ref "" in f (sink (text, mode)); quoted (!text) end
fun sample s = (S.output (s, "ab"); S.output1 (s, #"\n"); S.output (s, "cd"))
val () = show "unbuffered" (fn () => written IO.NO_BUF sample)
val () = show "by line" (fn () => written IO.LINE_BUF sample)
val () = show "by block" (fn () => written IO.BLOCK_BUF sample)
val () = show "closed" (fn () => written IO.BLOCK_BUF (fn s => (sample s; S.closeOut s)))
val () = show "longer than the buffer" (fn () =>
  written IO.BLOCK_BUF (fn s => (sample s; S.output (s, "0123456789abcdefghij"); S.flushOut s)))
val () = show "after closing" (fn () =>
  written IO.BLOCK_BUF (fn s => (sample s; S.closeOut s; sample s))
  handle IO.Io {cause, name, ...} => name ^ " " ^ exnName cause)
val () = show "getOutstream flushes" (fn () =>
  written IO.BLOCK_BUF (fn s => (sample s; ignore (TextIO.getOutstream (TextIO.mkOutstream s)))))
val () = show "setOutstream flushes" (fn () =>
  written IO.BLOCK_BUF (fn s => (sample s; TextIO.setOutstream (TextIO.mkOutstream s, s))))
val () = show "outputSubstr does not" (fn () =>
  written IO.BLOCK_BUF (fn s =>
    (sample s; TextIO.outputSubstr (TextIO.mkOutstream s, Substring.full "e"))))
val () = show "print follows stdOut" (fn () =>
  let val usual = TextIO.getOutstream TextIO.stdOut
  in
    written IO.BLOCK_BUF (fn s =>
      (TextIO.setOutstream (TextIO.stdOut, s);
       print "caught";
       TextIO.setOutstream (TextIO.stdOut, usual)))
  end)
val () = (TextIO.output (TextIO.stdOut, "in "); print "order\n")
val () = OS.Process.atExit (fn () => TextIO.output (TextIO.stdOut, "flushed at exit\n"))
val () = OS.Process.atExit (fn () => (print "latest action first\n"; raise Fail "ignored"))
