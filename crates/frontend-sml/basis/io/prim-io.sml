(* public: signature PRIM_IO
   internal: signature STREAM_LAYER, functor Primitives *)

signature PRIM_IO =
sig
  type elem
  type vector
  type vector_slice
  type array
  type array_slice
  eqtype pos
  val compare : pos * pos -> order

  datatype reader = RD of
    {name : string,
     chunkSize : int,
     readVec : (int -> vector) option,
     readArr : (array_slice -> int) option,
     readVecNB : (int -> vector option) option,
     readArrNB : (array_slice -> int option) option,
     block : (unit -> unit) option,
     canInput : (unit -> bool) option,
     avail : unit -> int option,
     getPos : (unit -> pos) option,
     setPos : (pos -> unit) option,
     endPos : (unit -> pos) option,
     verifyPos : (unit -> pos) option,
     close : unit -> unit,
     ioDesc : Wasi.iodesc option}

  datatype writer = WR of
    {name : string,
     chunkSize : int,
     writeVec : (vector_slice -> int) option,
     writeArr : (array_slice -> int) option,
     writeVecNB : (vector_slice -> int option) option,
     writeArrNB : (array_slice -> int option) option,
     block : (unit -> unit) option,
     canOutput : (unit -> bool) option,
     getPos : (unit -> pos) option,
     setPos : (pos -> unit) option,
     endPos : (unit -> pos) option,
     verifyPos : (unit -> pos) option,
     close : unit -> unit,
     ioDesc : Wasi.iodesc option}

  val openVector : vector -> reader
  val nullRd : unit -> reader
  val nullWr : unit -> writer
  val augmentReader : reader -> reader
  val augmentWriter : writer -> writer
end

(* What streams are built on. *)
signature STREAM_LAYER =
sig
  structure E : ELEMENTS
  structure PrimIO : PRIM_IO
    where type elem = E.elem
    where type vector = E.vector
    where type array = E.array
    where type vector_slice = E.vector_slice
    where type array_slice = E.array_slice
end

functor Primitives (structure E : ELEMENTS eqtype pos val compare : pos * pos -> order) : PRIM_IO =
struct
  open E
  type pos = pos
  val compare = compare

  datatype reader = RD of
    {name : string,
     chunkSize : int,
     readVec : (int -> vector) option,
     readArr : (array_slice -> int) option,
     readVecNB : (int -> vector option) option,
     readArrNB : (array_slice -> int option) option,
     block : (unit -> unit) option,
     canInput : (unit -> bool) option,
     avail : unit -> int option,
     getPos : (unit -> pos) option,
     setPos : (pos -> unit) option,
     endPos : (unit -> pos) option,
     verifyPos : (unit -> pos) option,
     close : unit -> unit,
     ioDesc : Wasi.iodesc option}

  datatype writer = WR of
    {name : string,
     chunkSize : int,
     writeVec : (vector_slice -> int) option,
     writeArr : (array_slice -> int) option,
     writeVecNB : (vector_slice -> int option) option,
     writeArrNB : (array_slice -> int option) option,
     block : (unit -> unit) option,
     canOutput : (unit -> bool) option,
     getPos : (unit -> pos) option,
     setPos : (pos -> unit) option,
     endPos : (unit -> pos) option,
     verifyPos : (unit -> pos) option,
     close : unit -> unit,
     ioDesc : Wasi.iodesc option}

  fun store (slice, v) =
    let val (a, start, n) = arrayBase slice
    in if length v > n then raise Subscript else (copy (a, start, v, 0, length v); length v) end

  fun ensureOpen (closed, name, function) =
    if !closed then raise IO.Io {name = name, function = function, cause = IO.ClosedStream} else ()

  fun vectorReader (name, v) =
    let
      val (position, closed) = (ref 0, ref false)
      fun check function = ensureOpen (closed, name, function)
      fun remaining () = length v - !position
      fun readVec n =
        let val (start, n) = (!position, if n < remaining () then n else remaining ())
        in
          check "readVec";
          if n < 0 then raise Size else position := start + n;
          extract (v, start, n)
        end
      fun readArr slice = store (slice, readVec (#3 (arrayBase slice)))
    in
      RD {name = name, chunkSize = if length v = 0 then 1 else length v,
          readVec = SOME readVec, readArr = SOME readArr,
          readVecNB = SOME (SOME o readVec), readArrNB = SOME (SOME o readArr),
          block = SOME (fn () => check "block"),
          canInput = SOME (fn () => (check "canInput"; true)),
          avail = fn () => (check "avail"; SOME (remaining ())),
          getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE,
          close = fn () => closed := true, ioDesc = NONE}
    end

  fun openVector v = vectorReader ("<vector>", v)
  fun nullRd () = vectorReader ("<nullRd>", empty)

  fun nullWr () =
    let
      val (name, closed) = ("<nullWr>", ref false)
      fun check function = ensureOpen (closed, name, function)
      fun writeVec slice = (check "writeVec"; #3 (vectorBase slice))
      fun writeArr slice = (check "writeArr"; #3 (arrayBase slice))
    in
      WR {name = name, chunkSize = 1,
          writeVec = SOME writeVec, writeArr = SOME writeArr,
          writeVecNB = SOME (SOME o writeVec), writeArrNB = SOME (SOME o writeArr),
          block = SOME (fn () => check "block"),
          canOutput = SOME (fn () => (check "canOutput"; true)),
          getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE,
          close = fn () => closed := true, ioDesc = NONE}
    end

  (* An operation as it was given, or else derived from its counterpart. *)
  fun derive (given as SOME _, _, _) = given
    | derive (NONE, counterpart, adapt) = Option.map adapt counterpart

  (* The blocking and the non-blocking form of an operation, each derived from the other if need
     be and if there is a way to wait or to test. *)
  fun bothForms (blocking, immediate, block, ready) =
    let
      fun waiting (attempt, block) x =
        (block ();
         case attempt x of
           SOME result => result
         | NONE => waiting (attempt, block) x)
      fun testing (operation, ready) x = if ready () then SOME (operation x) else NONE
      fun both (SOME a, SOME b) = SOME (a, b)
        | both _ = NONE
    in
      (derive (blocking, both (immediate, block), waiting),
       derive (immediate, both (blocking, ready), testing))
    end

  fun augmentReader (RD r) =
    let
      fun viaArray (read, finish) n =
        let val a = create n
        in finish (fn count => snapshot (a, 0, count)) (read (arraySlice (a, 0, n))) end
      fun viaVector (read, finish) slice =
        finish (fn v => store (slice, v)) (read (#3 (arrayBase slice)))
      fun apply f x = f x
      val (readVec, readVecNB) =
        bothForms (derive (#readVec r, #readArr r, fn read => viaArray (read, apply)),
                   derive (#readVecNB r, #readArrNB r, fn read => viaArray (read, Option.map)),
                   #block r, #canInput r)
      val (readArr, readArrNB) =
        bothForms (derive (#readArr r, #readVec r, fn read => viaVector (read, apply)),
                   derive (#readArrNB r, #readVecNB r, fn read => viaVector (read, Option.map)),
                   #block r, #canInput r)
    in
      RD {name = #name r, chunkSize = #chunkSize r,
          readVec = readVec, readArr = readArr, readVecNB = readVecNB, readArrNB = readArrNB,
          block = #block r, canInput = #canInput r, avail = #avail r,
          getPos = #getPos r, setPos = #setPos r, endPos = #endPos r, verifyPos = #verifyPos r,
          close = #close r, ioDesc = #ioDesc r}
    end

  fun augmentWriter (WR w) =
    let
      fun viaArray write slice =
        let
          val (v, start, n) = vectorBase slice
          val a = create n
        in copy (a, 0, v, start, n); write (arraySlice (a, 0, n)) end
      fun viaVector write slice =
        let val v = snapshot (arrayBase slice)
        in write (vectorSlice (v, 0, length v)) end
      val (writeVec, writeVecNB) =
        bothForms (derive (#writeVec w, #writeArr w, viaArray),
                   derive (#writeVecNB w, #writeArrNB w, viaArray), #block w, #canOutput w)
      val (writeArr, writeArrNB) =
        bothForms (derive (#writeArr w, #writeVec w, viaVector),
                   derive (#writeArrNB w, #writeVecNB w, viaVector), #block w, #canOutput w)
    in
      WR {name = #name w, chunkSize = #chunkSize w,
          writeVec = writeVec, writeArr = writeArr,
          writeVecNB = writeVecNB, writeArrNB = writeArrNB,
          block = #block w, canOutput = #canOutput w,
          getPos = #getPos w, setPos = #setPos w, endPos = #endPos w, verifyPos = #verifyPos w,
          close = #close w, ioDesc = #ioDesc w}
    end
end
