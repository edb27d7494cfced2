(* public: functor PrimIO, functor StreamIO, functor ImperativeIO *)

(* The three layers of input and output, over a program's own element type. *)

signature SEQUENCES =
sig
  structure Vector : MONO_VECTOR
  structure VectorSlice : MONO_VECTOR_SLICE
  structure Array : MONO_ARRAY
  structure ArraySlice : MONO_ARRAY_SLICE
  sharing type Vector.elem = VectorSlice.elem = Array.elem = ArraySlice.elem
  sharing type Vector.vector = VectorSlice.vector = Array.vector = ArraySlice.vector
  sharing type VectorSlice.slice = ArraySlice.vector_slice
  sharing type Array.array = ArraySlice.array
  val someElem : Vector.elem
end

functor MonoElements (S : SEQUENCES) : ELEMENTS =
struct
  open S
  open Vector
  type array = Array.array
  type vector_slice = VectorSlice.slice
  type array_slice = ArraySlice.slice

  val empty = fromList []
  fun vectorSlice (v, start, n) = VectorSlice.slice (v, start, SOME n)
  fun arraySlice (a, start, n) = ArraySlice.slice (a, start, SOME n)
  val vectorBase = VectorSlice.base
  val arrayBase = ArraySlice.base
  val extract = VectorSlice.vector o vectorSlice
  val snapshot = ArraySlice.vector o arraySlice
  fun create n = Array.array (n, someElem)
  val update = Array.update
  fun copy (a, at, v, start, n) =
    ArraySlice.copyVec {src = vectorSlice (v, start, n), dst = a, di = at}
  fun isNewline _ = false
end

functor PrimIO (S : sig
                      include SEQUENCES
                      eqtype pos
                      val compare : pos * pos -> order
                    end) : PRIM_IO =
  Primitives (structure E = MonoElements (S) type pos = S.pos val compare = S.compare)

functor StreamIO (S : sig
                        include SEQUENCES
                        structure PrimIO : PRIM_IO
                        sharing type PrimIO.elem = Vector.elem
                        sharing type PrimIO.vector = Vector.vector
                        sharing type PrimIO.array = Array.array
                        sharing type PrimIO.vector_slice = VectorSlice.slice
                        sharing type PrimIO.array_slice = ArraySlice.slice
                      end) : STREAM_IO =
struct
  structure Layer =
struct
  structure E = MonoElements (S)
  structure PrimIO = S.PrimIO
end
  structure Input = Instream (Layer)
  structure Output = Outstream (Layer)
  open S.PrimIO Input Output
end

functor ImperativeIO (structure StreamIO : STREAM_IO
                      structure Vector : MONO_VECTOR
                      structure Array : MONO_ARRAY
                      sharing type StreamIO.elem = Vector.elem = Array.elem
                      sharing type StreamIO.vector = Vector.vector = Array.vector) : IMPERATIVE_IO =
  Imperative
    (structure StreamIO = StreamIO
     val length = Vector.length
     structure Cursor =
     struct
       type t = StreamIO.instream ref
       val new = ref
       val get = !
       val set = op :=
       fun input1 cursor =
         case StreamIO.input1 (!cursor) of
           SOME (x, rest) => (cursor := rest; SOME x)
         | NONE => (cursor := #2 (StreamIO.input (!cursor)); NONE)
     end)
