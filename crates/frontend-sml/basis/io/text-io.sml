(* public: signature TEXT_STREAM_IO, signature TEXT_IO, structure TextIO *)

signature TEXT_STREAM_IO =
sig
  include STREAM_IO where type vector = string where type elem = char
  val inputLine : instream -> (string * instream) option
  val outputSubstr : outstream * char VectorSpan.slice -> unit
end

signature TEXT_IO =
sig
  structure StreamIO : TEXT_STREAM_IO
    where type reader = TextPrimIO.reader
    where type writer = TextPrimIO.writer
    where type pos = TextPrimIO.pos
  type vector = string
  type elem = char
  type instream
  type outstream
  val input : instream -> string
  val input1 : instream -> char option
  val inputN : instream * int -> string
  val inputAll : instream -> string
  val canInput : instream * int -> int option
  val lookahead : instream -> char option
  val closeIn : instream -> unit
  val endOfStream : instream -> bool
  val output : outstream * string -> unit
  val output1 : outstream * char -> unit
  val flushOut : outstream -> unit
  val closeOut : outstream -> unit
  val mkInstream : StreamIO.instream -> instream
  val getInstream : instream -> StreamIO.instream
  val setInstream : instream * StreamIO.instream -> unit
  val mkOutstream : StreamIO.outstream -> outstream
  val getOutstream : outstream -> StreamIO.outstream
  val setOutstream : outstream * StreamIO.outstream -> unit
  val getPosOut : outstream -> StreamIO.out_pos
  val setPosOut : outstream * StreamIO.out_pos -> unit
  val inputLine : instream -> string option
  val outputSubstr : outstream * char VectorSpan.slice -> unit
  val openIn : string -> instream
  val openOut : string -> outstream
  val openAppend : string -> outstream
  val openString : string -> instream
  val stdIn : instream
  val stdOut : outstream
  val stdErr : outstream
  val print : string -> unit
  val scanStream :
    ((char, StreamIO.instream) StringCvt.reader -> ('a, StreamIO.instream) StringCvt.reader)
    -> instream -> 'a option
end

structure TextIO :> TEXT_IO =
struct
  structure Files = FileIO (type elem = char structure Layer = TextLayer)
  open Files Files.ImperativeIO

  structure StreamIO =
struct
  open Streams

  fun inputLine s = inputLineEnding "\n" s

  fun outputSubstr (s, substring) =
    let val (v, start, n) = TextLayer.E.vectorBase substring
    in outputRange (s, v, start, n) end
end

  fun inputLine s =
    case StreamIO.inputLine (getInstream s) of
      SOME (line, rest) => (setInstream (s, rest); SOME line)
    | NONE => (ignore (input s); NONE)

  fun outputSubstr (s, substring) = StreamIO.outputSubstr (!s, substring)
  fun openString s = instream (TextPrimIO.openVector s)

  fun scanStream scan s =
    case scan StreamIO.input1 (getInstream s) of
      SOME (value, rest) => (setInstream (s, rest); SOME value)
    | NONE => NONE

  (* Shows a prompt before the program waits for its answer. *)
  val flushPrompt : (unit -> unit) ref = ref ignore

  (* The standard descriptors stay open on the host, where the runtime still needs them. *)
  val stdIn =
    instream (reader {name = "<stdIn>", fd = 0, positions = sequential,
                      beforeRead = fn () => !flushPrompt (), release = ignore})

  fun standardOutput (name, fd, mode) =
    outstream (writer {name = name, fd = fd, positions = sequential, release = ignore}, mode)

  val stdOut =
    let val s = standardOutput (Console.name, 1, usualMode 1)
    in
      Console.route := SOME (fn text => (output (s, text); flushOut s));
      flushPrompt := (fn () => flushOut s);
      s
    end

  val stdErr = standardOutput ("<stdErr>", 2, IO.NO_BUF)
  val print = print
end
