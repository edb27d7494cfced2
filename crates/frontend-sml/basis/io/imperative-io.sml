(* public: signature IMPERATIVE_IO
   internal: functor Imperative *)

signature IMPERATIVE_IO =
sig
  structure StreamIO : STREAM_IO
  type vector = StreamIO.vector
  type elem = StreamIO.elem
  type instream
  type outstream
  val input : instream -> vector
  val input1 : instream -> elem option
  val inputN : instream * int -> vector
  val inputAll : instream -> vector
  val canInput : instream * int -> int option
  val lookahead : instream -> elem option
  val closeIn : instream -> unit
  val endOfStream : instream -> bool
  val output : outstream * vector -> unit
  val output1 : outstream * elem -> unit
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
end

(* A cursor is a variable that holds a functional stream. Its `input1` passes an end of stream. *)
functor Imperative (structure StreamIO : STREAM_IO
                    val length : StreamIO.vector -> int
                    structure Cursor :
                    sig
                      type t
                      val new : StreamIO.instream -> t
                      val get : t -> StreamIO.instream
                      val set : t * StreamIO.instream -> unit
                      val input1 : t -> StreamIO.elem option
                    end) : IMPERATIVE_IO =
struct
  structure StreamIO = StreamIO
  type vector = StreamIO.vector
  type elem = StreamIO.elem
  type instream = Cursor.t
  type outstream = StreamIO.outstream ref

  val mkInstream = Cursor.new
  val getInstream = Cursor.get
  val setInstream = Cursor.set
  val input1 = Cursor.input1

  fun advance (s, (result, rest)) = (setInstream (s, rest); result)
  fun input s = advance (s, StreamIO.input (getInstream s))
  fun inputN (s, n) = advance (s, StreamIO.inputN (getInstream s, n))
  fun inputAll s = advance (s, StreamIO.inputAll (getInstream s))
  fun canInput (s, n) = StreamIO.canInput (getInstream s, n)
  fun endOfStream s = StreamIO.endOfStream (getInstream s)

  fun lookahead s =
    case StreamIO.input1 (getInstream s) of
      SOME (x, _) => SOME x
    | NONE => NONE

  (* A closed stream is at its end, whatever it had read ahead. *)
  fun closeIn s =
    let fun discard () = if length (input s) = 0 then () else discard ()
    in StreamIO.closeIn (getInstream s); discard () end

  val mkOutstream = ref
  fun output (s, v) = StreamIO.output (!s, v)
  fun output1 (s, x) = StreamIO.output1 (!s, x)
  fun flushOut s = StreamIO.flushOut (!s)
  fun getOutstream s = (flushOut s; !s)
  fun setOutstream (s, target) = (flushOut s; s := target)
  fun closeOut s = StreamIO.closeOut (!s)
  fun getPosOut s = StreamIO.getPosOut (!s)
  fun setPosOut (s, position) = s := StreamIO.setPosOut position
end
