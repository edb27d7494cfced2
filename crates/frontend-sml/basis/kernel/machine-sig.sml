(* internal: signature MACHINE *)

(* Unchecked instructions on one register width. `S` is signed and `U` unsigned. *)
signature MACHINE =
sig
  eqtype t
  val zero : t
  val one : t
  val ones : t
  val add : t * t -> t
  val sub : t * t -> t
  val mul : t * t -> t
  val addOverflows : t * t -> bool
  val subOverflows : t * t -> bool
  val mulOverflows : t * t -> bool
  val divS : t * t -> t
  val divU : t * t -> t
  val remS : t * t -> t
  val remU : t * t -> t
  val andb : t * t -> t
  val orb : t * t -> t
  val xorb : t * t -> t
  val ltS : t * t -> bool
  val leS : t * t -> bool
  val ltU : t * t -> bool
  val leU : t * t -> bool
  val shl : t * word32 -> t
  val shrS : t * word32 -> t
  val shrU : t * word32 -> t
  val ctz : t -> word32
  val clz : t -> word32
  (* All ones for a negative number, and zero otherwise. *)
  val signMask : t -> t
end
